-- Families of sounds. A culture's language is a part of one family, so its names resemble each other.
define.kind "sound_family" { doc = "Sounds that go together. Each field lists them with spaces between.", fields = {
  starts = { type = "string", doc = "What a word can begin with; - is nothing." },
  vowels = { type = "string", doc = "Repeat one to make it commoner." },
  middles = { type = "string", doc = "What can stand between two vowels." },
  places = { type = "string", doc = "Endings for places." },
  peoples = { type = "string", doc = "Endings for the culture's own name." },
  persons = { type = "string", optional = true, doc = "Endings for persons; by default those for places." },
} }

define.sound_family "fjord" {
  starts = "sk h v b th g r s f br st k", vowels = "a o e u y a ei", middles = "ld rn nd l v rg ss m gn rd",
  places = "ard eim und ik ald orn ey ang", peoples = "ing ar ur", persons = "olf ar id a ulf in",
}
define.sound_family "marble" {
  starts = "- c v l m t s p qu f -", vowels = "a e i o u a e", middles = "r l nt v st c n rr t mbr",
  places = "ia um ona is entia ium ara ica", peoples = "an ine ic", persons = "us ia ian a o",
}
define.sound_family "isles" {
  starts = "k m h t n p l w r -", vowels = "a a o u i e ai", middles = "k m h n l r ng p w t",
  places = "ua oa iki ani ea ono ai ale", peoples = "i u ao", persons = "a o ani u i",
}
define.sound_family "steppe" {
  starts = "k t b y kh s ch - d or", vowels = "a u o e a i", middles = "r g l rg sh z nt lt m rk",
  places = "ai un ak ur an uk at im", peoples = "ut ar id", persons = "ai an ul e ei",
}
define.sound_family "dunes" {
  starts = "z q s m h j n - sh d r", vowels = "a a i u a", middles = "h r z b sh dr m f l hr",
  places = "ad ir un ah im ash iya ar", peoples = "i ite ani", persons = "im a id an ir",
}
define.sound_family "mist" {
  starts = "c gw br t d ll m - r gl p", vowels = "a e y o i ae", middles = "n r dd l rw nn v th d rr",
  places = "wyn or eth ach on ed ith an", peoples = "ish i ec", persons = "yn en wen oc an",
}
define.sound_family "birch" {
  starts = "v z d kr m r sl b p st l", vowels = "o e a i o u", middles = "r l v zh d sk n st dr m",
  places = "ov ia ets ava in ograd ica ensk", peoples = "ian ich ene", persons = "mir a ek slav ko",
}
define.sound_family "drums" {
  starts = "mb k z ng t w s m d - b", vowels = "a u o i e a", middles = "mb nd l ng b w z k nj r",
  places = "we a ani ala u ongo esi ika", peoples = "u i ele", persons = "a e o i ande",
}
define.sound_family "cedar" {
  starts = "k sh t h m n y s - ts", vowels = "a i o u a e", middles = "k m r n z s g t sh d",
  places = "ama o awa ura ai ino en aki", peoples = "i an o", persons = "o iko u i ori",
}
define.sound_family "olive" {
  starts = "- th k p m l d ph x n", vowels = "e a y o i e", middles = "r l th ss n k ph nd m st",
  places = "os ia ene is on aia ara ys", peoples = "ean ian id", persons = "os as ia on e",
}
define.sound_family "jade" {
  starts = "x t ch - m z c y tl p", vowels = "a o i e u a", middles = "c tl ch l p x t m tz n",
  places = "an al co atl ec ul apan ac", peoples = "ec a il", persons = "in atl oc i a",
}
define.sound_family "monsoon" {
  starts = "v k s m r p dh j - bh n", vowels = "a a i u a e", middles = "r nd v sh l th m j n dr",
  places = "pur ara ala avi am esh ika ata", peoples = "i an ava", persons = "a ika an it i",
}
define.sound_family "tarn" {
  starts = "k h v t s l r j p -", vowels = "a i u o e ai uo", middles = "kk l v rv nn m lm tt r sk",
  places = "ola i emi anen ala io ava unta", peoples = "i ic et", persons = "o a i ikki amo",
}
define.sound_family "starlight" {
  starts = "- l s th n f c v m -", vowels = "e i a ae e o", middles = "l r th nd v n ll s m ld",
  places = "iel or ion ath ien is ara ael", peoples = "ari in i", persons = "iel ion as wen or",
}
define.sound_family "anvil" {
  starts = "g d kh b th dr gr z m n", vowels = "u a o u a", middles = "rg z nd m rz ld g rb d zd",
  places = "um ak ul dur az og ar und", peoples = "ak im ud", persons = "in ur i a ok",
}
define.sound_family "meadow" {
  starts = "w h b - r st l m c br f", vowels = "e a i o e ea", middles = "l nd r st th ld n mb v rl",
  places = "ham wick ton ford ey mark mere ow", peoples = "ish ian ing", persons = "ric win a ed ith",
}

define.tuning "names" {
  kept_share = 0.7, -- of a family's sounds, in one language
  shortest = 4, longest = 10,
  most_remembered = 20000, -- after so many more names, those that nothing standing bears may be used again
  -- No name holds one of these, as written or as heard: c, ck, kh and q are heard as k, ph as f, and y as i.
  avoided = {
    "anal", "anus", "arse", "ass", "bastard", "bich", "bitch", "boner", "boob", "bugger", "bum", "butt", "chink",
    "dago", "damn", "darki", "dike", "dik", "dildo", "dong", "dumb", "dung", "fag", "fart", "fok", "fuk", "gook",
    "hitler", "homo", "hore", "horni", "idiot", "jap", "jew", "jiz", "kaka", "kafir", "kike", "klit", "kok", "koon",
    "krap", "kuk", "kum", "kunt", "lesb", "milf", "mong", "moron", "nazi", "neger", "negr", "nig", "nude", "orgi",
    "paedo", "paki", "pedo", "penis", "perv", "piss", "poo", "porn", "prik", "pube", "puke", "pusi", "puss", "puta",
    "rape", "rapis", "rektum", "retard", "sambo", "semen", "sex", "shag", "shat", "shit", "skank", "slag", "slut",
    "smut", "spaz", "sperm", "spik", "suk", "tard", "tit", "trani", "turd", "twat", "urin", "vagin", "vomit", "vulva",
    "wank", "wog", "wop",
  },
}
