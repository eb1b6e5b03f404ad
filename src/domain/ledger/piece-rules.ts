// A conversation holds several pieces of work, one after another. This says where one begins, and what it is called.
import type { MessageKind } from '../language/read-message.ts';
import { headingOf, narrationTitle, requestTitle } from '../language/title.ts';
import {
  isNewSubject,
  isRoutine,
  isSpecific,
  leaningOf,
  openingOf,
  pointsBack,
  topicOf,
} from '../language/topic.ts';

/** From the weakest to the best. A title gives way only to one from a better source. */
export const TITLE_SOURCES = ['NARRATION', 'STEP', 'QUESTION', 'REQUEST', 'PLAN', 'AGENT'] as const;
export const PIECE_STAGES = ['DISCUSSED', 'CHANGED', 'COMMITTED'] as const;

interface Title {
  readonly text: string;
  readonly source: (typeof TITLE_SOURCES)[number];
}

export interface Piece {
  readonly title: Title | null;
  /** COMMITTED means that no file has changed since its last commit. */
  readonly stage: (typeof PIECE_STAGES)[number];
  /** Word stems from its requests, plan, steps, files and commits, the latest last. */
  readonly subject: readonly string[];
  /** Word stems from what the agent said last. */
  readonly said: readonly string[];
  /** The files that it changed last. */
  readonly files: readonly string[];
  /** From a message that may have begun other work. What the agent does next shows whether it has. */
  readonly candidate: Title | null;
}

export const NO_PIECE: Piece = {
  title: null,
  stage: 'DISCUSSED',
  subject: [],
  said: [],
  files: [],
  candidate: null,
};

/** How the work stood when the person spoke. */
export interface Standing {
  /** The last turn never finished. */
  readonly isCutOff: boolean;
  /** The last reply asked something, or declared a next step. */
  readonly awaitsAnswer: boolean;
  readonly steps: 'NONE' | 'OPEN' | 'DONE';
}

export type PieceEvent =
  | {
      readonly type: 'MESSAGE';
      readonly text: string;
      readonly kind: MessageKind;
      readonly standing: Standing;
    }
  | {
      readonly type: 'ACCEPTED';
      readonly text: string;
      readonly isOffer: boolean;
      readonly standing: Standing;
    }
  | { readonly type: 'PLAN' | 'CHOICE' | 'WORDS' | 'REPLY' | 'COMMIT'; readonly text: string }
  /** The agent's own goal. Null clears it. */
  | { readonly type: 'GOAL'; readonly text: string | null }
  | { readonly type: 'FILES' | 'STEPS'; readonly names: readonly string[] };

export interface PieceChange {
  readonly piece: Piece;
  /** The earlier piece is over, and `piece` is a new one. */
  readonly begins: boolean;
}

const MOST_STEMS = 150;
const MOST_SAID = 60;
const MOST_NAMES = 20;
/** How much a message must differ from the work to begin a piece, by the number of reasons to doubt that it does. */
const NEW_SUBJECT = [
  { leastWords: 2, mostShared: 0.35 },
  { leastWords: 4, mostShared: 0.3 },
  { leastWords: 6, mostShared: 0.1 },
] as const;
const ANNOUNCED = { leastWords: 3, mostShared: 0.35 };
const OTHER_THAN_TITLE = { leastWords: 3, mostShared: 0.2 };
const OTHER_PLAN = { leastWords: 1, mostShared: 0.5 };
/** How much more of a candidate's words than of the title's the agent must be using. */
const CLEAR_LEAD = 0.05;

const stays = (piece: Piece): PieceChange => ({ piece, begins: false });
const begins = (title: Title, text = ''): PieceChange => ({
  piece: about({ ...NO_PIECE, title }, text),
  begins: true,
});

export function evolvePiece(piece: Piece, event: PieceEvent): PieceChange {
  switch (event.type) {
    case 'MESSAGE':
      return asked(piece, event.text, event.kind, event.standing);
    case 'ACCEPTED':
      return accepted(piece, event);
    case 'PLAN':
      return planned(piece, event.text);
    case 'GOAL':
      return stays(
        about(
          {
            ...piece,
            title: event.text === null ? null : { text: event.text, source: 'AGENT' },
            candidate: null,
          },
          '',
        ),
      );
    case 'CHOICE':
      return stays(
        about(named(piece, isSpecific(event.text) ? requestTitle(event.text) : null, 'STEP'), event.text),
      );
    case 'STEPS': {
      const steps = event.names.slice(0, MOST_NAMES).join('\n');
      // Committed work that needs new steps is other work.
      if (piece.stage === 'COMMITTED' && piece.candidate?.source === 'REQUEST')
        return begins(piece.candidate, steps);
      const moved = judged(piece, topicOf(steps));
      return { ...moved, piece: about(named(moved.piece, requestTitle(steps), 'STEP'), steps) };
    }
    case 'WORDS': {
      const told = heard(
        piece.title ? piece : named(piece, narrationTitle(event.text), 'NARRATION'),
        event.text,
      );
      // After a commit, there is no need to wait for a change.
      const isAtWork = piece.candidate?.source === 'REQUEST' && piece.stage === 'COMMITTED';
      return isAtWork ? judged(told, topicOf(event.text)) : stays(told);
    }
    case 'REPLY':
      return stays(heard(piece, event.text));
    case 'FILES':
      return changed(piece, event.names.slice(0, MOST_NAMES));
    case 'COMMIT': {
      const committed = named({ ...piece, stage: 'COMMITTED' }, requestTitle(event.text), 'REQUEST');
      return stays(about(committed, event.text));
    }
  }
}

function asked(piece: Piece, text: string, kind: MessageKind, standing: Standing): PieceChange {
  // A lower heading, later on, is more often that of a pasted review comment than of a plan.
  const heading = piece.title === null || /^# /m.test(text) ? headingOf(text) : null;
  if (heading !== null && piece.stage !== 'DISCUSSED' && !standing.isCutOff) return planned(piece, text);
  const name = heading ?? requestTitle(text);
  if (name === null) return stays(piece);
  const title: Title = {
    text: name,
    source: heading ? 'PLAN' : kind === 'QUESTION' ? 'QUESTION' : 'REQUEST',
  };
  if (piece.title === null) return stays(about({ ...piece, title }, text));

  const relation = relationOf(piece, text, kind, standing);
  if (relation === 'BEGINS') return begins(title, text);
  if (heading === null && !isSpecific(name))
    return openingOf(text) === 'YES' ? agreed(piece, standing) : stays(piece);
  const renamed = named(piece, name, title.source);
  if (renamed !== piece) return stays(about(renamed, text));
  if (relation === 'FOLLOWS') {
    // Until something is changed, the talk may still be looking for its subject.
    const mayRename =
      piece.stage === 'DISCUSSED' &&
      !pointsBack(text) &&
      !isRoutine(text) &&
      isNewSubject(text, topicOf(piece.title.text), OTHER_THAN_TITLE);
    return stays(about({ ...piece, candidate: mayRename ? title : piece.candidate }, text));
  }
  // A second message on the candidate's subject shows that the talk has moved there.
  const moved = piece.stage === 'CHANGED' ? stays(piece) : judged(piece, topicOf(text));
  return { ...moved, piece: { ...moved.piece, candidate: title } };
}

/** Most messages follow up. The less the work looks finished, the more one must differ from it to begin another. */
function relationOf(
  piece: Piece,
  text: string,
  kind: MessageKind,
  standing: Standing,
): 'FOLLOWS' | 'MAY_BEGIN' | 'BEGINS' {
  const { isCutOff, awaitsAnswer, steps } = standing;
  const isDelivered = piece.stage === 'COMMITTED' || (steps === 'DONE' && !awaitsAnswer);
  const isUnderWay = steps === 'OPEN' || isCutOff || (piece.title?.source === 'AGENT' && !isDelivered);
  const opening = openingOf(text);
  const takesUpReply = piece.stage !== 'DISCUSSED' && !isNewSubject(text, piece.said, OTHER_THAN_TITLE);
  const isAnswer = awaitsAnswer && kind !== 'QUESTION' && (takesUpReply || pointsBack(text));
  if (isUnderWay || isAnswer || opening === 'REACTION' || isRoutine(text)) return 'FOLLOWS';

  const leaning = isDelivered ? null : leaningOf(text);
  const doubts = Number(!isDelivered) + Number(pointsBack(text) || leaning === 'SAME_WORK');
  const bar = leaning === 'OTHER_WORK' && doubts === 1 ? ANNOUNCED : (NEW_SUBJECT[doubts] ?? NEW_SUBJECT[2]);
  const isOwnRequest = opening === null && kind !== 'QUESTION' && !awaitsAnswer;
  if (isOwnRequest && isNewSubject(text, [...piece.subject, ...piece.said], bar)) return 'BEGINS';
  const differs = isNewSubject(text, topicOf(piece.title?.text ?? ''), OTHER_THAN_TITLE);
  return differs || (isOwnRequest && piece.stage === 'COMMITTED') ? 'MAY_BEGIN' : 'FOLLOWS';
}

/** A step that the agent only declared says less about the whole work than an offer does. */
function accepted(
  piece: Piece,
  { text: proposal, isOffer, standing }: Extract<PieceEvent, { type: 'ACCEPTED' }>,
): PieceChange {
  const source = isOffer ? 'REQUEST' : 'STEP';
  const isOver = piece.stage === 'COMMITTED' && standing.steps !== 'OPEN' && !standing.awaitsAnswer;
  // Most go-aheads can neither name nor begin a piece, and need not pay for reading the proposal.
  const text = isOver || rank({ source }) > rank(piece.title) ? narrationTitle(proposal) : null;
  if (text === null || !isSpecific(text)) return agreed(piece, standing);
  if (isOver && isNewSubject(text, piece.subject, OTHER_THAN_TITLE))
    return begins({ text, source: 'REQUEST' });
  return agreed(about(named(piece, text, source), text), standing);
}

/** A yes to the reply that a candidate got puts the agent to work on what that reply spoke of. */
const agreed = (piece: Piece, { awaitsAnswer }: Standing) =>
  awaitsAnswer && piece.stage !== 'CHANGED' ? judged(piece, piece.said) : stays(piece);

/** Another plan replaces work that was done, but only revises a plan that nothing was done for. */
function planned(piece: Piece, plan: string): PieceChange {
  const text = headingOf(plan);
  if (text === null) return stays(piece);
  const title: Title = { text, source: 'PLAN' };
  const wasCarriedOut =
    piece.stage === 'COMMITTED' || (piece.stage === 'CHANGED' && piece.title?.source === 'PLAN');
  if (wasCarriedOut && isNewSubject(text, topicOf(piece.title?.text ?? ''), OTHER_PLAN))
    return begins(title, plan);
  return stays(about(piece.title?.source === 'AGENT' ? piece : { ...piece, title, candidate: null }, plan));
}

/** A change to one of the work's own files shows that the message before it followed up. */
function changed(before: Piece, paths: readonly string[]): PieceChange {
  const names = paths.map(fileName).join('\n');
  const isSameWork = paths.some((path) => before.files.includes(path));
  const { piece, begins } = isSameWork ? stays(before) : judged(before, [...before.said, ...topicOf(names)]);
  const files = latest([...piece.files, ...paths], MOST_NAMES);
  return { piece: about({ ...piece, stage: 'CHANGED', candidate: null, files }, names), begins };
}

/** The candidate wins if the agent is using its words, and not the title's. */
function judged(piece: Piece, used: readonly string[]): PieceChange {
  const { title, candidate } = piece;
  const support = ({ text }: Title) => {
    const stems = topicOf(text);
    // Two words are added so that one hit in a very short title proves little.
    return stems.filter((stem) => used.includes(stem)).length / (stems.length + 2);
  };
  if (
    !candidate ||
    !title ||
    (title.source === 'AGENT' && piece.stage === 'DISCUSSED') ||
    support(candidate) < support(title) + CLEAR_LEAD
  )
    return stays(piece);
  // A discussion stays with the work that it led to.
  return { ...begins({ ...candidate, source: 'REQUEST' }), begins: piece.stage !== 'DISCUSSED' };
}

const rank = (title: Pick<Title, 'source'> | null) => (title ? TITLE_SOURCES.indexOf(title.source) : -1);

const named = (piece: Piece, text: string | null, source: Title['source']): Piece =>
  text !== null && rank({ source }) > rank(piece.title) ? { ...piece, title: { text, source } } : piece;

const latest = (items: readonly string[], count: number) =>
  [...new Set(items.toReversed())].slice(0, count).reverse();

/** The title's words stay, however long the work goes on. */
function about(piece: Piece, text: string): Piece {
  const stems = [...piece.subject, ...topicOf(text), ...topicOf(piece.title?.text ?? '')];
  return { ...piece, subject: latest(stems, MOST_STEMS) };
}

const heard = (piece: Piece, words: string): Piece => ({
  ...piece,
  said: latest([...piece.said, ...topicOf(words)], MOST_SAID),
});

/** `src/InvoiceExport.ts` is about "Invoice Export". */
const fileName = (path: string) =>
  (path.split('/').at(-1) ?? '').replace(/(?<=.)\.\w+$/, '').replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ');
