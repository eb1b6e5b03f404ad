// Secrets that follow their name: `DB_PASSWORD=…`, `"apiKey": "…"`, `--token …`, "the password is …".
import { isPropertyPath, isStandIn, isWordy, looksLikePassword, looksRandom, type Span } from './values.ts';

/** The vaguer the name, the more its value must look like a secret. */
const ANY_VALUE = 0;
const LIKE_A_PASSWORD = 1;
const RANDOM = 2;

// Names

const PASSWORD_IN_OTHER_LANGUAGES =
  'contraseña|mot de passe|пароль|密码|密碼|パスワード|비밀번호|كلمة (?:المرور|السر)|पासवर्ड';
/** Starts at a stem, which is quick to search for, and then takes in the identifier around it. */
const NAME = new RegExp(
  String.raw`(${PASSWORD_IN_OTHER_LANGUAGES})|(?:pass|ps?w|senha|secret|token|key|cred|auth|salt|psk|_pat)(?<=([\w.-]{1,64}))([\w.-]{0,48}\w)?`,
  'gi',
);
const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;

const PASSWORD = /pass(?:wor[dt]|wd|phrase|code)$|^senha$/;
const SHORT_PASSWORD = /^(?:db|ssh|store|key|require|root|admin)?(?:pass|ps?wd?)$/;
const SECRET =
  /(?:secret|token|(?:api|access|account|auth|app|client|encryption|license|master|private|secret|shared|signing|service|subscription)key)$|^(?:credentials?|creds|psk)$/;
const VAGUE = /^(?:\w*keys?|secrets|tokens|passwords|\w*auth|salt|pat)$/;
/** `PUBLIC_KEY` and `nextPageToken` open nothing. */
const NOT_SECRET = /(?:public|publishable|idempotency|cache|sort|partition|foreign|page)(?:key|token)$/;
/** `JWT_SECRET_PROD` is one of several secrets. */
const VARIANT =
  /^(?:prod|production|live|stag(?:e|ing)|dev|development|test|qa|local|old|new|v|value|data|base)$/;
/** `TOKEN_FILE` only says something about one. */
const ATTRIBUTE = /^(?:file|path|dir|ur[li]|endpoint|name|id|ref|arn|type|algo\w*|fingerprint|stdin|env)$/;

interface Name {
  readonly demand: number;
  readonly isPassword: boolean;
  /** In capitals, as environment variables are. */
  readonly isSetting: boolean;
}

function readName(identifier: string, before: string): Name | null {
  const written = identifier.match(WORD) ?? [];
  const words = written.map((word) => word.toLowerCase());
  const at = words.findLastIndex((word) =>
    [PASSWORD, SHORT_PASSWORD, SECRET, VAGUE].some((kind) => kind.test(word)),
  );
  const word = words[at];
  if (word === undefined) return null;
  // The word before may stand apart, as in "API key".
  const pair = (words[at - 1] ?? /(\w+) $/.exec(before.slice(-16))?.[1]?.toLowerCase() ?? '') + word;
  const rest = words.slice(at + 1).filter((suffix) => !VARIANT.test(suffix));
  if (NOT_SECRET.test(pair) || rest.some((suffix) => ATTRIBUTE.test(suffix))) return null;

  const isSetting = written[at] === word.toUpperCase();
  const isPassword = PASSWORD.test(word) || SHORT_PASSWORD.test(word);
  if (!isPassword && !SECRET.test(word) && !SECRET.test(pair))
    return { demand: RANDOM, isPassword, isSetting };
  const isPlain = isSetting || PASSWORD.test(word) || (isPassword && /^pwd$/.test(word));
  if (rest.length > 0) return { demand: isSetting ? LIKE_A_PASSWORD : RANDOM, isPassword, isSetting };
  return { demand: isPlain ? ANY_VALUE : LIKE_A_PASSWORD, isPassword, isSetting };
}

// What stands between a name and its value

const QUOTE = String.raw`\\?["'\x60]`;
const ASSIGNS = new RegExp(
  String.raw`(?:${QUOTE}\]?|\*\*)?(?:: ?(?:string|str|&str|String))?[ \t]{0,32}(?:[:?]=|=>|[:=：](?![:=]))(?:\*\*(?= ))?[ \t]{0,32}(?:[br@](?=["']))?`,
  'y',
);
/** A `name` beside its `value`, as in Kubernetes, .NET and property lists. */
const PAIRED_VALUE = /["']?,?\s{1,32}["']?value["']? ?[:=] ?|","value":|<\/key>\s{0,32}<string>/iy;
/** `setPassword("…")` and `define('DB_PASSWORD', '…')`. */
const ARGUMENT = /(?:\(|["'], ?)(?=["'])/y;
const IS = /(?: (?:is|was)(?: now)?:? | ?[是为は] ?)/y;
/** A table's cell, the next line or a few words on: "the token for staging is …". */
const NEARBY = /(?: [a-z]{2,12}){0,4}(?: is|:)(?: [|>]-)?[\s*|>`]{1,24}|[\s:：*|>`]{1,24}/iy;
/** "with password Zx9(qW&2": a word with both cases, a digit and a symbol is no part of the sentence. */
const BEFORE_MIXED_WORD = / (?=\S{0,32}[a-z])(?=\S{0,32}[A-Z])(?=\S{0,32}\d)(?=\S{0,32}[!@#$%^&])/y;
const COMMAND_BEFORE = /(?:\b(?:ENV|setx|setenv|set -g?x|config(?:ure)? set) )$/;

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** Each way in which a value may follow the name, with the least that the value must then show. */
function* separators(text: string, index: number, identifier: string, before: string, name: Name) {
  const isFlag = identifier.startsWith('-') && !/^-+no-/.test(identifier);
  const isArgument = isFlag || identifier === 'requirepass' || COMMAND_BEFORE.test(before);
  const worded = name.isPassword ? LIKE_A_PASSWORD : RANDOM;
  const ways: [RegExp | false, number][] = [
    // The value itself may start like an operator.
    [(name.isSetting || name.isPassword) && /=(?=[:=>][^\s="'])/y, LIKE_A_PASSWORD],
    [ASSIGNS, ANY_VALUE],
    [PAIRED_VALUE, ANY_VALUE],
    [before.endsWith('<') && />/y, ANY_VALUE],
    [isArgument && / +(?![-<>| ;]|[&=]+\s)/y, ANY_VALUE],
    [ARGUMENT, LIKE_A_PASSWORD],
    [IS, worded],
    [/\| \W{0,2}$/.test(before) && /\W{0,2} {1,32}\| {1,32}/y, worded],
    [name.isPassword && BEFORE_MIXED_WORD, LIKE_A_PASSWORD],
    [NEARBY, RANDOM],
  ];
  for (const [pattern, demand] of ways) {
    const written = pattern && matchAt(pattern, text, index)?.[0];
    if (written) yield { written, demand, isLoose: pattern === NEARBY };
  }
}

// Values

/** In quotation marks, also as JSON escapes them. */
const QUOTED = /\\"([^"\n]*?)\\"|"((?:[^"\\\n]|\\.)*)|'([^'\n]*)|`([^`\n]*)`|[“‘]([^“”‘’\n]*)[”’]/dy;
/** ODBC's quoting, in which `}}` is a brace. */
const BRACED = /\{((?:[^}\n]|\}\}){1,128})\}(?=[;"'\s]|$)/dy;
/** A value is judged by this much of it, so each name costs a bounded time. Google's app passwords have spaces. */
const BARE = /(?:[a-z]{4} ){3}[a-z]{4}(?=\r?\n|$)|[^\s\u3000-\u9fff\uff00-\uffef]{1,128}/y;
const REST_OF_ENCODED = /[\w+/=.%~-]*/y;
/** The next setting of a connection string, a query or a list. */
const NEXT_SETTING = /[;&,](?:[A-Z]?[a-z]{2,}|[A-Z]{2,})[\w.-]{0,32}=|;[A-Z][a-z]+(?: [A-Z][A-Za-z]+){1,2}=/;

interface Value extends Span {
  readonly isQuoted: boolean;
}

/** Where an unquoted value ends. It may hold any symbol, so only what surrounds it can tell. */
function bareLength(run: string, before: string, after: string, isEnvLine: boolean): number {
  if (isEnvLine && /^\s*(?:#|\r|\n|$)/.test(after)) return run.length;
  const ends = [
    isEnvLine ? -1 : (run + after).search(NEXT_SETTING),
    /^ \S/.test(after) ? run.search(/(?:;|&&|\|\|?)[a-z]*$/) : -1,
    run.search(/<\/[\w:.-]+>/),
    /\\n|"/.test(before) ? run.search(/\\[rn]/) : -1,
    ...[...run.matchAll(/\\?(["'`])(?=[,;:.)\]}>|*]|$)/g)].map((quote) =>
      before.includes(quote[1] ?? '') ? quote.index : -1,
    ),
  ];
  const length = Math.min(run.length, ...ends.filter((end) => end >= 0));
  if (length < run.length || isEnvLine) return length;
  return run.search(/[([{]/.test(before) ? /[)\]}]{0,3}[,;.]?$/ : /[,;.]?$/);
}

function valueAt(text: string, start: number, before: string, isEnvLine: boolean): Value | null {
  const enclosed =
    matchAt(QUOTED, text, start) ?? (/;\s?$/.test(before) ? matchAt(BRACED, text, start) : null);
  const [from, to] = enclosed?.indices?.findLast(Boolean) ?? [];
  if (from !== undefined && to !== undefined) return { start: from, end: to, isQuoted: true };
  const run = matchAt(BARE, text, start)?.[0];
  if (!run) return null;
  const after = text.slice(start + run.length, start + run.length + 32);
  return { start, end: start + bareLength(run, before, after, isEnvLine), isQuoted: false };
}

const KEYWORD =
  /^(?:true|false|yes|no|on|off|none|null|nil|undefined|required|optional|string|str|text|number|int|bool|boolean|any|unknown|read|write|include|omit|inherit|await|new)$/i;
/** A call, an index or a type: `os.getenv("X")`, `Optional[str]`. */
const EXPRESSION = /^[(!&*]{0,2}[a-z_$][\w$.:?>-]+[([<][\w$.:?!()[\]<>{}"'`,;=|/\\-]*$/i;
const COMMIT_HASH = /^[0-9a-f]{40}$/;

function isCode(value: string, isSetting: boolean): boolean {
  if (KEYWORD.test(value) || isPropertyPath(value) || /^[[{(]+(?:\\?["']|$)/.test(value)) return true;
  if (!EXPRESSION.test(value)) return false;
  return (
    /^[\w.]+[([](?:\)|\\?["'][\w.-]+\\?["'])/.test(value) ||
    (!isSetting && isWordy(value.replace(/\b\d{1,3}\b/g, '')))
  );
}

/** Whether a value with nothing random about it is a secret, given a name that plainly says so. */
function isPlainSecret(
  value: string,
  isQuoted: boolean,
  name: Name,
  separator: string,
  after: string,
): boolean {
  // A label, a message or a variable that is named after the secret.
  if ((!name.isSetting || /\s/.test(value)) && /pass(?:word|wd)|pwd|secret|token|key/i.test(value))
    return false;
  if (!name.isPassword && /^\d{1,5}$/.test(value)) return false;
  if (isQuoted || !/[:=]/.test(separator)) return true;
  // A bare word is a value in a shell or a settings file, and a variable in code.
  if (separator === '=') return name.isSetting || !/^(?:\)|,(?![\w.]+=))/.test(after);
  return /^(?:\r|\n|$| +#)/.test(after) && !/^(?:[A-Z_]+|.)$/.test(value);
}

/** A URL or `user:123e4567…` is a reference. So is a commit hash or code that only stands near the name. */
function isRandomKey(value: string, isLoose: boolean): boolean {
  if (isLoose && (COMMIT_HASH.test(value) || /[^\w+/=.~!@#%-]/.test(value))) return false;
  return looksRandom(value) && !/^[a-z]+:/i.test(value);
}

/** The secrets whose names say what they are, in order. */
export function* namedSecrets(text: string): Generator<Span> {
  const names = new RegExp(NAME);
  for (let match = names.exec(text); match; match = names.exec(text)) {
    const identifier = match[1] ? 'password' : `${match[2]}${match[3] ?? ''}`;
    const nameEnd = names.lastIndex;
    const nameStart = match[1] ? match.index : nameEnd - identifier.length;
    const recent = text.slice(Math.max(0, nameStart - 200), nameStart);
    const before = recent.slice(recent.lastIndexOf('\n') + 1);
    const name = readName(identifier, before);
    // In `://x-access-token:SECRET@host`, the rule for URLs masks the password and keeps the host.
    if (!name || before.endsWith('://')) continue;

    for (const { written, demand: least, isLoose } of separators(text, nameEnd, identifier, before, name)) {
      const isEnvLine = name.isSetting && written === '=' && /^\s*(?:export |set |- )?$/.test(before);
      const found = valueAt(text, nameEnd + written.length, before, isEnvLine);
      if (!found) continue;
      const value = text.slice(found.start, Math.min(found.end, found.start + 128));
      // Test runners print `PASS: TestLogin2FA`.
      const demand = identifier === 'PASS' && written !== '=' ? RANDOM : Math.max(least, name.demand);
      if (isStandIn(value) || (!found.isQuoted && isCode(value, name.isSetting && written === '='))) continue;
      const after = text.slice(found.end, found.end + 32);
      const isSecret =
        demand === RANDOM
          ? isRandomKey(value, isLoose)
          : looksLikePassword(value) ||
            (demand === ANY_VALUE && isPlainSecret(value, found.isQuoted, name, written, after));
      if (!isSecret) continue;
      const rest = found.isQuoted || value.length < 128 ? '' : matchAt(REST_OF_ENCODED, text, found.end)?.[0];
      names.lastIndex = found.end + (rest?.length ?? 0);
      yield { start: found.start, end: names.lastIndex };
      break;
    }
  }
}
