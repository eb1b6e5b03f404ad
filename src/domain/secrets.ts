// Hooks load this on every call, so it imports nothing. Each pattern starts at a fixed word and never
// rereads what it has matched, which keeps the time linear.

export const MASK = '[masked]';

/** The position of a secret value, without the name or the quotation marks around it. */
export interface Span {
  start: number;
  end: number;
}

interface Rule {
  /** The last group that takes part in a match is the secret. */
  pattern: RegExp;
  isSecret?: (value: string, match: RegExpExecArray) => boolean;
}

/** Tokens that are known by their prefix. */
const TOKEN_FORMATS = {
  worklog: /wl_(?:link_)?[0-9a-f]{32,}/,
  github: /gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{22,}/,
  gitlab: /gl(?:pat|ptt|rt|dt)-[\w.-]{19,}\w/,
  modelProviders:
    /sk-(?:ant|proj|svcacct|admin|or)-[\w-]{20,}|(?:sk-|gsk_|xai-|pplx-|hf_|r8_)[A-Za-z0-9]{30,}/,
  stripe: /[sr]k_(?:live|test)_[A-Za-z0-9]{16,}/,
  webhookSecret: /whsec_[A-Za-z0-9+/]{16,}={0,2}/,
  slack: /x(?:ox[abeoprs]|app)-\d[\w-]{9,}/,
  aws: /(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  google: /(?:AIza|ya29\.|GOCSPX-)[\w-]{24,}/,
  registries: /npm_[A-Za-z0-9]{36,}|(?:pypi-AgE|dckr_pat_)[\w-]{20,}/,
  services: /(?:shp(?:at|ca|pa|ss)_|lin_api_|do[opr]_v1_|sbp_|ntn_|glsa_|AGE-SECRET-KEY-)[A-Za-z0-9]\w{30,}/,
  vaults: /(?:hv[sb]\.|ops_eyJ|tskey-[a-z]{3,6}-)[\w+/=-]{24,}/,
  telegram: /(?:bot)?\d{8,12}:AA[\w-]{30,}/,
  sendGrid: /SG\.[\w-]{16,32}\.[\w-]{30,}/,
  jwt: /eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*/,
};
const ANY_TOKEN = Object.values(TOKEN_FORMATS).map(({ source }) => source);

const PASSWORD_NAME = 'pass(?:word|wd|phrase)|pwd|(?<=[_.-])pass|كلمة (?:المرور|السر)|पासवर्ड';
const KEY_NAME =
  'secret|token|credentials?|(?:api|access|account|auth|app|client|encryption|master|private|secret|signing|service)[_-]?key|(?<=_)key(?:_base)?|(?<=[_"])auth';
/** In double quotes, also as JSON escapes them; in single quotes; or bare. */
const VALUE = String.raw`(?:\\"([^"\\\n]*)|"((?:[^"\\\n]|\\.)*)|'([^'\n]*)|([^\s"'${'`'}\\;&|,()]+))`;
const KEY_HEADER = '-----BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----';

const rule = (source: string, flags: string, isSecret?: Rule['isSecret']): Rule => ({
  pattern: new RegExp(source, `dg${flags}`),
  ...(isSecret && { isSecret }),
});

/** What is a secret by its own form, wherever it stands. */
const UNMISTAKABLE: Rule[] = [
  // An escaped line end, as in JSON, also starts a word.
  rule(String.raw`(?<=^|[^\w-]|\\[nrt]|:-)((?:${ANY_TOKEN.join('|')})\w*)`, ''),
  rule(`${KEY_HEADER}((?:[^-]|-(?!----)){32,})-----END`, ''),
  // A private key whose end was cut off.
  rule(String.raw`${KEY_HEADER}((?:(?:\s|\\[rn]){1,16}[A-Za-z0-9+/=]{16,})+)`, ''),
  rule(String.raw`(?:hooks\.slack\.com/(?:services|workflows)|discord\.com/api/webhooks)/([\w/-]{20,})`, ''),
];

const RULES: Rule[] = [
  ...UNMISTAKABLE,
  // user:password@host, and token@host
  rule(String.raw`://[^\s/:@"']{0,128}:([^\s/"']{1,256})@`, ''),
  rule(String.raw`://(\w{24,256})(?::x-oauth-basic)?@`, '', looksGenerated),
  rule(String.raw`[?&](?:key|sig|signature|x-amz-signature)=([\w%+/=.~-]{16,})`, 'i', looksGenerated),
  rule(
    String.raw`authorization\\?["']?\]? ?[:=,] ?\\?["']?(?:(bearer|basic|token|bot|apikey) +)?([\w.~+/=:-]+)`,
    'i',
    (value, [, scheme]) => looksGenerated(value) || (!!scheme && value.length >= 6 && !isName(value)),
  ),
  rule(String.raw`\bbearer ([\w.~+/=-]{16,})`, 'i', looksGenerated),
  rule(String.raw`\bcookie\\?["']?: ?\\?["']?([\w.-]{1,64}=[^\s"'\\]+(?: [\w.-]{1,64}=[^\s"'\\]+)*)`, 'i'),
  // NAME=value, "name": "value", name: value, --name=value
  rule(
    String.raw`(${PASSWORD_NAME}|${KEY_NAME})(?:\\?["']\]?)?( {0,8}(?::=|=>|[:=](?![:=])) {0,8})${VALUE}`,
    'i',
    isAssignedSecret,
  ),
  rule(
    String.raw`(?<![\w-])--[a-z-]{0,24}(?:password|passphrase|secret|token|api-?key|access-key) (?![-<>])${VALUE}`,
    '',
    (value, match) =>
      isQuoted(match) || /\d/.test(value) || value.length >= 16 || match[0].startsWith('--pass'),
  ),
  rule(String.raw`\bcurl [^\n|;&]{0,200}?(?<= )(?:-u|--user) ?["']?[^\s:"']{0,64}:([^\s"']+)`, ''),
  rule(String.raw`\b(?:mysql\w{0,5}|mariadb) [^\n|;&]{0,200}?(?<= )-p${VALUE}`, ''),
  rule(
    String.raw`\b(?:sshpass -p ?|docker login [^\n|;&]{0,200}?-p |redis-cli [^\n|;&]{0,200}?-a )${VALUE}`,
    '',
  ),
  rule(String.raw`\b(?:PASSWORD|IDENTIFIED BY) '([^'\n]{1,256})'`, ''),
  rule(String.raw`\bConvertTo-SecureString (?:-String )?["']([^"'\n]{1,256})`, 'i'),
  rule(
    String.raw`\becho (?:-n )?["']?([^\s"'|]{1,512})["']? ?\|[^\n|;&]{0,200}?--(?:password-stdin|with-token)`,
    '',
  ),
  rule(String.raw`\bgh secret set [^\n|;&]{0,200}?(?<= )(?:-b|--body) ${VALUE}`, ''),
  // "**Password:** …", "<password>…", "| API_KEY | … |", "ENV TOKEN …", and a `name:` above its `value:`
  rule(
    String.raw`(?:(${PASSWORD_NAME})|${KEY_NAME}|\bkey)(?:: ?(?:string|str) ?=|\r?\n {0,24}value:)?[ :*|>"'${'`'}]{1,8}([\w+/=.!@#%~-]{6,512}[\w=!])`,
    'i',
    isLabelledSecret,
  ),
  // "the password is hunter2"
  rule(
    String.raw`\b(?:password|token|secret|key) is:? ["'${'`'}]?([^\s"'${'`'},]*[^\s"'${'`'},.])`,
    'i',
    looksGenerated,
  ),
];

/** A variable, a template, a placeholder or a path stands for a secret and is none. */
const REFERENCE =
  /^(?:\$[{(A-Z_]|\$[a-z_]\w*$|\$env:|%\w+%|#?\{|[<[]|~?\.{0,2}\/[\w.-]+\/|[*x.…•]+$|your[\w-]*$|(?:PASSWORD|TOKEN)$)|(?:\.\.\.|…)$/;
const KEYWORD =
  /^(?:true|false|yes|no|on|off|none|null|nil|undefined|required|optional|string|str|text|number|int|bool|boolean|any|unknown|read|write|include|omit|inherit|await|new)$/i;

const PROPERTY_PATH = /^[a-z_]\w*(?:\??\.[a-z_]\w*)+$/i;
const COMMIT_HASH = /^[0-9a-f]{40}$/;
const WORD = /^(?:[A-Z]?[a-z]{2,20}|[A-Z]{2,20}|Id|)$/;

/** Letters mixed with digits, or a long run of letters that is not made of words. */
function looksGenerated(value: string): boolean {
  if (value.length < 7 || /\s/.test(value) || !/[a-z]/i.test(value)) return false;
  return /\d/.test(value) ? !PROPERTY_PATH.test(value) : value.length >= 20 && !isName(value);
}

/** An identifier or a path that is made of words: `accessToken`, `env.API_KEY`. */
function isName(value: string): boolean {
  return value.length <= 64 && value.split(/[_./?-]+|(?<=[a-z])(?=[A-Z])/).every((part) => WORD.test(part));
}

const isQuoted = (match: RegExpExecArray) => match.at(-1) === undefined;

/** The vaguer the name, the more its value must look like a secret. */
function isAssignedSecret(value: string, match: RegExpExecArray): boolean {
  const [written, name = '', separator] = match;
  const next = match.input.charAt(match.index + written.length);
  // In `://x-access-token:SECRET@host`, the rule for URLs masks the password and keeps the host.
  const before = match.input.slice(Math.max(0, match.index - 64), match.index);
  if (/^[^/]{1,256}@/.test(value) && /:\/\/[\w.-]*$/.test(before)) return false;
  const isCode = KEYWORD.test(value) || next === '(' || /[<[]/.test(value);
  if (isCode && !isQuoted(match)) return false;
  if (/^(?:key|auth|pwd)$/i.test(name) && !before.endsWith('MYSQL_'))
    return value.length >= 16 && looksGenerated(value);
  if (looksGenerated(value)) return true;

  const isSetting = name === name.toUpperCase();
  if (!isSetting && !/^pass/i.test(name)) return isQuoted(match) && /^\S{12,}$/.test(value) && !isName(value);
  if (isQuoted(match)) return true;

  // A bare word is a value in a shell or a settings file, and a variable in code.
  const isVariable = PROPERTY_PATH.test(value) || (!isSetting && /pass|secret|token|key/i.test(value));
  if (isVariable) return false;
  return separator === '=' ? !/[,)]/.test(next) : /^[\r\n]?$/.test(next) && !/^(?:[A-Z_]+|.)$/.test(value);
}

/** With no `=` to mark it, a value must look random. A password after a colon or a tag may be shorter. */
function isLabelledSecret(
  value: string,
  { 0: written, 1: password, input, index }: RegExpExecArray,
): boolean {
  const isRandom = (run: string) => run.length >= 16 && /\d[a-z]{1,64}\d/i.test(run);
  if (value.split(/[^A-Za-z0-9]/).some(isRandom)) return !COMMIT_HASH.test(value);
  return !!password && (written.includes(':') || input[index - 1] === '<') && looksGenerated(value);
}

/** Where the secrets in a text are, in order and without overlaps. */
export function findSecrets(text: string, rules = RULES): Span[] {
  const found: Span[] = [];
  for (const { pattern, isSecret = () => true } of rules) {
    for (const match of text.matchAll(pattern)) {
      const [start = 0, end = 0] = match.indices?.findLast(Boolean) ?? [];
      const value = text.slice(start, end);
      if (value === '' || value.includes(MASK) || REFERENCE.test(value)) continue;
      if (isSecret(value, match)) found.push({ start, end });
    }
  }
  const spans: Span[] = [];
  for (const span of found.sort((a, b) => a.start - b.start)) {
    const last = spans.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else spans.push(span);
  }
  return spans;
}

function withMasks(text: string, spans: readonly Span[]): string {
  let masked = '';
  let position = 0;
  for (const { start, end } of spans) {
    masked += text.slice(position, start) + MASK;
    position = end;
  }
  return masked + text.slice(position);
}

/** Replaces tokens, keys and passwords. Mask before clipping: half a secret may not be recognised. */
export const maskSecrets = (text: string): string => withMasks(text, findSecrets(text));

/**
 * For the texts of one deliberate write, such as an entry. It masks only what can be nothing but a secret,
 * so that quoted code and settings stay exact, and counts them for the reply.
 */
export class TokenMasker {
  count = 0;
  readonly #keepSecrets: boolean;

  constructor(keepSecrets?: boolean | null) {
    this.#keepSecrets = keepSecrets ?? false;
  }

  mask<Text extends string | null | undefined>(text: Text): Text | string {
    if (!text || this.#keepSecrets) return text;
    const spans = findSecrets(text, UNMISTAKABLE);
    this.count += spans.length;
    return withMasks(text, spans);
  }
}
