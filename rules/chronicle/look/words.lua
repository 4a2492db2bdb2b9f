-- The sentences that join the events of a war into a story.
define.tuning "chronicle_war_words" {
  doc = "Wording for the story of a war, where no tale gives it.",
  unrecorded = { "{leader} [attacked|went to war with|marched against] {rival} {motive}, and {war} [began|followed]." },
  unexplained = { "{leader} [attacked|went to war with|marched against] {rival}, and {war} began." },
  motives = {
    kin = "to free kinsfolk", faith = "on behalf of fellow believers", lost_province = "to regain a lost province",
    deposit = "for its resources", port = "to win a port", claim = "to claim its throne",
    famine = "in the wake of a famine", enclave = "over a divided province", ambition = "out of mere ambition",
    revolt = "to put down the rebellion", independence = "to be a vassal no longer",
  },
  attackers = {
    "{allies} [joined|shared in|took part in] the attack.",
    "{empire} [had|could count on|was promised] the [help|swords|support] of {allies}.",
    "{allies} [marched|rode|took the field] [with|beside] {empire}.",
  },
  defenders = {
    "{allies} [came|marched|rallied] to the [aid|defence|side] of {rival}.",
    "{rival} [called on|sent for|appealed to] {allies}, [and not in vain|and was answered|and help came].",
    "{allies} [stood by|kept faith with|sided with] {rival}.",
  },
  causes = { -- by the advantage that counted for most
    houses = {
      "[Numbers|Weight of numbers|Sheer numbers] had [decided it|told|won it for {winner}].",
      "{winner} had [simply |]had more [villages|people|households] to [draw on|levy|call up].",
    },
    deposits = {
      "The [soldiers|armies|troops] of {winner} had been [the better|far better] [armed|equipped|supplied].",
      "{loser} had [had nothing to match|never matched|been no match for] the [armouries|stores] of {winner}.",
    },
    trade = {
      "The [tolls|markets|merchants] of {winner} had [paid for|bought|financed] [the victory|its armies|the war].",
      "{loser} had [run short of silver|been outspent|lacked the money] [from the start|throughout|all along].",
    },
    ruler = {
      "{winner} had been [the better|more ably|more wisely] [led|ruled|commanded].",
      "{loser} had [its own rulers to blame|been the worse led|been outgeneralled].",
    },
    unrest = {
      "{loser} had been [fighting|watching|distracted by] its own [subjects|people] [as well|all the while|too].",
      "[Few|Too few|Not many] of the subjects of {loser} had [cared|wished|been willing] to [die|fight] for it.",
    },
    fortune = {
      "[Luck|Fortune|Chance] had [been with|favoured|smiled on] {winner}[| throughout| more than it deserved].",
      "{winner} [owed|could put down|had to credit] [its victory|its success|the outcome] to [luck|chance|fortune].",
    },
    war_allies = { "{winner} [owed|could put down] its [victory|success] to its [allies|friends]." },
    war_tribute = { "Tribute had tipped the scales for {winner}." },
  },
  open = { "The war [goes on|is not over|has not ended][| yet]." },
}
