/**
 * One language's data. Every list is in the notation of `text/notation.ts`, and is folded as text is,
 * so one spelling covers case, accents, hamza and doubled letters.
 */
export interface Language {
  code: string;
  /** Conjunctions written as part of the following word. */
  attached?: string;
  /** Articles and prepositions written as part of a noun, and noun endings. Ignored when comparing nouns. */
  nounAffixes?: { prefixes: string; suffixes: string };
  /** Long go-ahead words that are still recognised with one letter wrong, missing or added. */
  oftenMistyped: string;
  message: MessageLists;
  reply: ReplyLists;
  /** The first whose `script` occurs in the message is used; else the first of all. */
  clarifying: [ClarifyingWording, ...ClarifyingWording[]];
}

/** What people type. */
export interface MessageLists {
  /** Assent, with or without thanks: "yes". */
  yes: string;
  /** Assent that thanks turn into a goodbye: "ok", "great". */
  approval: string;
  /** An `approval` that judges what was done, and asks for no more: "perfect". */
  praise: string;
  /** Thanks and compliments. */
  thanks: string;
  /** Says "go on" by itself: "continue", "do it", "next step". */
  go: string;
  /** Means nothing without a `go`: "with", "the plan". */
  object: string;
  /** Politeness and address: "please", "bro". */
  filler: string;
  /** Makes any one word after it a form of address or a blessing: "يا", "الله". */
  vocative?: string;
  /** Made of go-ahead words, or one letter away from one, but no go-ahead: "good start", "continued". */
  lookAlike?: string;
  /** Negations and holds. */
  negation: string;
  /** Other ways to refuse or hold: "hang on", "cancel". */
  hold: string;
  /** May stand beside either and asks for nothing: "yet", "a second". */
  holding: string;
  /** Picks the first or the recommended option, the second, and the third. Digits need no entry. */
  first: string;
  second: string;
  third: string;
  /** May stand around a pick: "option", "the", "go with". */
  option: string;
  /** Is a number, but not after a pick: "the second one". */
  afterPick?: string;
  /** A go-ahead for something just described: "do it". */
  doThat: string;
  /** A verb that orders work by itself, where "continue" only resumes it: "implement". */
  workVerb?: string;
  /** Names such work: "plan", "task". */
  work?: string;
  /** A go-ahead for a written plan: "implement the plan". */
  thePlan?: string;

  /** Asks for work that was begun before: "pick up", "finish". */
  resume: string;
  /** Recalls such work, and so asks for it too: "we were working on". */
  wasDoing?: string;
  /** Speaks of an earlier conversation or of how it ended: "last session", "hit its limit". */
  earlier?: string;
  /** The name of a harness. */
  harness?: string;
  /** Could stand for any work: "this project". */
  anyWork?: string;

  /** Opens a question that may lack its question mark: "how many". */
  questionOpener: string;
  /** Opens like a question but is none: "what a". */
  exclamation?: string;
  /** Makes a question wherever it stands in the clause. */
  questionWord?: string;
  /** Makes a question when it ends the message. */
  questionEnding?: string;
  /** Marks an instruction in the form of a question: "can you". */
  politeOrder: string;
  /** Asks for an answer, even after a `politeOrder`: "tell me". */
  askToTell: string;

  /** May come before a cue: "actually", "let's". */
  leadIn: string;
  /** Announces another subject outright: "new topic". */
  newTopic: string;
  /** Announces another subject or another angle on this one: "another question", "start fresh". */
  maybeNewTopic: string;
  /** With a `task` or a `thing`, and in any order, makes an announcement: "different". */
  otherness?: string;
  /** A subject left unnamed: "something", "question". */
  thing?: string;
  /** Makes the `thing` a new subject outright: "talk about", "move on to". */
  turnTo?: string;
  /** Gives up or parks what follows: "forget". */
  drop: string;
  /** A `drop` or `dropAfter` that, as a sentence of its own, always ends the task: "forget". */
  forget: string;
  /** After a `forget` and a comma, orders a job of its own rather than a correction: "fix", "work on". */
  startWork?: string;
  /** Gives up or parks what precedes: "can wait". */
  dropAfter: string;
  /** Often comes before another subject, and as often does not: "anyway", "later", "switch to". */
  hint: string;
  /** A cue that people use of a whole task, and seldom of a detail: "shelve", "different question". */
  decisive?: string;
  /** A cue that is as often a hold or a detail, whatever it names: "stop", "skip". */
  mild?: string;
  /** Names the work as such: "task". */
  task: string;
  /** "All of this". */
  everything: string;
  /** Pronouns, articles and "for now": what may stand around a cue without naming anything. */
  padding: string;
  /** Joins a cue to what comes after it: "and". */
  joiner: string;
  /** Asks for something that needs no context: "help me", "how do I". */
  request: string;
  /** States a need, which may or may not be for the agent to meet: "I have to". */
  wish: string;
  /** Orders a change to the work in hand: "use", "fix the". */
  order: string;
  /** Points back at the work in hand: "it", "the same". */
  backReference: string;
  /** Words too common to tie a message to a task. */
  common: string;
  /** Nouns of software and office work. */
  technical: string;
  /** Nouns of life outside that work. */
  everyday: string;
}

/** What agents write. */
export interface ReplyLists {
  /** Heads the action, before a colon or as a heading: "next step". */
  label: string;
  /** Follows the action that it labels: "is next". */
  finalLabel?: string;
  /** May come before a declaration: "great", "so". */
  leadIn: string;
  /** "Now", "next": turns a bare noun phrase or a `presentVerb` into a declaration. */
  now: string;
  /** Declares what follows it: "I'll", "moving on to". */
  will: string;
  /** A `will` that mostly introduces what the reply itself goes on to do: "let me". */
  letMe?: string;
  /** A verb that declares by its own form, at the start of its clause. */
  futureVerb?: string;
  /** Declares after a `now`: a first-person present, a verbal noun. */
  presentVerb?: string;
  /** Only shaped like such a verb, so it needs a `now` of its own language: "*ing". */
  nowVerb?: string;
  /** Declares when its clause has no `finiteVerb`: "checking". */
  activity?: string;
  /** Opens a noun phrase that declares after a `now`: "the". */
  determiner?: string;
  /** Shows that a clause states something: "is", "returns". */
  finiteVerb?: string;
  /** Makes a gerund before it a subject: "Continuing with it would be risky". */
  auxiliary?: string;
  /** Might be a finite verb, as far as its form shows: "*s". */
  maybeVerb?: string;
  /** Has the form of a `maybeVerb` but names a piece of work: "tests". */
  workNoun?: string;
  /** Ends the part of a clause in which a `finiteVerb` counts: "whether". */
  subordinator?: string;
  /** Shows that a `maybeVerb` before it is a noun: "of", or a full stop, as few verbs end a sentence. */
  afterNoun?: string;
  /** Ends a noun phrase's head: "for", "of". */
  preposition?: string;
  /** A verb that declares by its own form, at the end of its clause. */
  finalFuture?: string;
  /** A clause-final verb that declares after a `now` or a `speaker`. */
  finalPresent?: string;
  /** Shows, wherever it stands, that the agent speaks of itself. */
  speaker?: string;
  /** Opens an offer that ends in a question mark: "want me to". */
  offer: string;
  /** Opens an offer that needs no question mark: "let me know if you want me to". */
  offerStatement?: string;
  /** Opens such an offer of a thing: "let me know if you want" the docs updated. */
  offerOfThing?: string;
  /** Opens an offer in a question, or before an `ifWanted`: "ready to". */
  ready?: string;
  /** Opens a question that offers work and has no subject: "Proceed?", "Commit these?". */
  bareVerb: string;
  /** A verb of work in its plain form, as a step of a plan starts with: "add". */
  imperative?: string;
  /** Opens a statement that waits for a go-ahead: "confirm", "say the word". */
  askToApprove?: string;
  /** After an `alternative`, offers no other work: "what to change", "leave it". */
  wayOut: string;
  /** After an `alternative`, leaves the other course unnamed: "something", "a different". */
  indefinite?: string;
  /** After an `alternative` and before a closing `first`, only puts the work off: "review" it "first?". */
  lookFirst?: string;
  first?: string;
  /** After an `alternative`, names a rival course: "prefer". */
  prefer?: string;
  /** Offers just what the reply proposed, and names no work itself: "go ahead". */
  goOn: string;
  /** In a question, comes before the work that an answer sets off: "before I". */
  beforeWork?: string;
  /** A question about it asks for a go-ahead: "this plan". */
  thisPlan?: string;
  /** Asks whether the user agrees: "sound good". */
  check?: string;
  /** Adds one offer to another, so that they are no choice: "also". */
  addition?: string;
  /** Heads a list of work that is still to do: "plan". */
  plan: string;
  /** Puts work forward without offering to do it: "I recommend", "we could". */
  suggestion: string;
  /** A `suggestion` only in a reply that reports no finished work: "option", "would". */
  weighing?: string;
  /** Shows that a sentence is about work still to come: "should", "takes". */
  future?: string;
  /** Says what a change would do or needs: "will", "would". */
  intended?: string;
  /** Speaks of a change that has not been made. */
  would?: string;
  /** A verb in the past tense. */
  past?: string;
  /** Puts work after other work: "then", "afterwards". */
  sequel?: string;
  /** Reports finished work: "done", "fixed". */
  finished: string;
  /** Reads like `finished`, but only prepares the work: "I've read", "found". */
  studied?: string;
  /** Reports that the work did not succeed: "I couldn't", "still fails". */
  failure: string;
  /** Shows that a `failure` is over or does not matter: "fixed", "unrelated". */
  mended: string;
  /** Explains a `failure`: "because". */
  cause?: string;
  /** In a question, only hands the turn back: "anything else". */
  signOff: string;
  /** Stands for something said before: "this", "both". */
  pointer: string;
  /** Ends an offer, in a language that puts its verb last. */
  finalOffer?: string;
  /** Makes an offer together with an `ifWanted`: "I can". */
  can: string;
  /** "If you like". */
  ifWanted: string;
  /** Makes a promise depend on something: "if". */
  condition: string;
  /** Offers a choice: "or". */
  alternative: string;
  /** Opens a question or a case that the work covers, so an `alternative` in it is no choice: "whether", "when". */
  whether?: string;
  /** Holds an `alternative` or a `choose` and offers no choice: "one or more". */
  noChoice?: string;
  /** Asks the user to choose: "which". */
  choose: string;
  negation: string;
  /** Follows a declaration's opening but is no work: "wait", "know", "nothing". */
  noAction: string;
  /** Is no work when promised, but is when offered: "explain why", "mention". */
  telling?: string;
  /** Ends a promise to change nothing: "as it is". */
  unchanged?: string;
  /** Gives the action to the user: "you", "please". */
  user: string;
  /** Attributes words to someone else: "said". */
  reported: string;
  /** Starts a new clause without punctuation: "and". */
  joiner: string;
  /** A full stop after one of these may not end the sentence. */
  abbreviation?: string;
}

export interface ClarifyingWording {
  script: RegExp;
  goal: (goal: string) => string;
  openQuestion: (question: string) => string;
  askAbout: (option: string) => string;
  askOpenly: string;
}

export type MessageRole = keyof MessageLists;
export type ReplyRole = keyof ReplyLists;
