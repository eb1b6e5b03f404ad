import { sentencesOf } from './prose.ts';

/** A ban or a rule opens its clause: "never touch", but not "it never loads". */
const OPENS_RULE =
  /(?:^|[,;:—-] |\b(?:and|but|also|please|pls|just|you|we|to) )(?:never|always|(?<!\b(?:you|we) )(?:do not|don['’]?t)|must|should(?: not|n['’]t| never| always)|avoid|only use|use only|remember|keep|leave|no (?:new|more)|stick to)\b/i;
const HOLDS_RULE =
  /\b(?:from now on|going forward|at all times|in future|off[- ]limits|not allowed|must not|nie(?:mals)?|immer|bitte (?:nicht|keine?)|jamais|toujours|ne \S+ pas|nunca|siempre|sempre|no (?:toques|uses|cambies|modifiques)|não (?:\S+e|faça)|mat|kabhi|hamesha)\b|никогда|всегда|нельзя|не (?:трогай|меняй|используй)|不要|不准|禁止|[别別][动動改用]|[总總]是|一律|[务務]必|ないで|必ず|常に|絶対|지 ?마|항상|절대|أبد|دائم|لا ت|हमेशा|कभी|मत /iu;
const LONGEST_RULE = 300;

/** The sentences in which a person bans something or lays down a rule. They hold for later work too. */
export const standingInstructions = (message: string) =>
  sentencesOf(message).filter(
    (sentence) =>
      sentence.length <= LONGEST_RULE &&
      !/[?？؟]$/.test(sentence) &&
      (OPENS_RULE.test(sentence) || HOLDS_RULE.test(sentence)),
  );
