/** A name that the editor can complete and explain, or a nameless type. src/reference/offers.lua writes them. */
interface Offer {
  name?: string;
  /** A type of a kind's field, or "class". */
  type?: string;
  doc?: string;
  /** Its type in words, or a function's parameters. */
  text?: string;
  /** As Lua. */
  value?: string;
  default?: string;
  required?: boolean;
  /** The kind of a "rule", or the name of a "class". */
  of?: string;
  values?: unknown[];
  fields?: Offer[];
  /** What a list or map holds. */
  item?: Offer;
  keys?: Offer;
  options?: Offer[];
  method?: boolean;
  params?: Offer[];
  returns?: Offer;
  /** Of a rule. */
  kind?: string;
  /** The fields of a kind's rules, or of a list's entries. */
  declares?: Offer[];
  /** The values of a layer or setting. */
  holds?: Offer;
  /** Where the rule begins, and the keys that lead from there to this field. */
  path?: string;
  line?: number;
  within?: string[];
  /** It is a name that is being given, so the names in use are no help. */
  fresh?: boolean;
  /** A function may stand for this table: it is handed one, and returns one. */
  patches?: boolean;
}

interface Offers {
  rules: Offer[];
  families: string[];
  classes: Record<string, { parents: string[]; fields: Offer[] }>;
  globals: Offer[];
  arguments: Record<string, string>;
}

interface Token {
  type: "name" | "keyword" | "string" | "number" | "comment" | "sign";
  /** A string's is without its quotes. */
  text: string;
  from: number;
  to: number;
  /** A string or comment that goes on past its last character. */
  open?: boolean;
}

/** A part of a step: prose, a button that writes files and runs, or one that looks something up. */
type TutorialPart =
  | { html: string }
  | { files: [name: string, text: string][]; run: import("./panel.js").RunOptions }
  | { search: string; note: string };

interface TutorialStep {
  title: string;
  parts: TutorialPart[];
}
