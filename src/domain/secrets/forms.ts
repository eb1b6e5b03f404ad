// Secrets that are known by their own form, or by their place in a URL, a header, a file or a command.
// Each pattern starts at a fixed word and reads a bounded way before it can fail, which keeps the time linear.
import { isWordy, looksLikePassword, looksRandom } from './values.ts';

export interface Form {
  /** The last group that takes part in a match is the secret. */
  readonly pattern: RegExp;
  readonly isSecret: (value: string, match: RegExpExecArray) => boolean;
}

const form = (source: string, flags = '', isSecret: Form['isSecret'] = () => true): Form => ({
  pattern: new RegExp(source, `dg${flags}`),
  isSecret,
});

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
  platforms:
    /(?:sb_secret_|sntry[su]_|figd_|PMAK-|ATATT3|pscale_(?:tkn|pw)_|dp\.(?:st|pt)\.|tvly-|nvapi-|pcsk_|lsv2_(?:pt|sk)_)[\w+/=.-]{24,}\w|dapi[0-9a-f]{32}/,
  entra: /[\w.~-]{3}\dQ~[\w.~-]{31,34}/,
  telegram: /(?:bot)?\d{8,12}:AA[\w-]{30,}/,
  sendGrid: /SG\.[\w-]{16,32}\.[\w-]{30,}/,
  // The base64 of a PEM private key's first line, as in a kubeconfig.
  encodedKey: /LS0tLS1CRUdJTiB(?:SU0EgUFJJ|FQyBQUklW|QUklWQVRF|PUEVOU1NI|FTkNSWVBU)[A-Za-z0-9+/]{16,}={0,2}/,
  jwt: /eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*/,
};
const ANY_TOKEN = Object.values(TOKEN_FORMATS).map(({ source }) => source);

const KEY_HEADER = '-----BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----';

/** What can be nothing but a secret, wherever it stands. */
export const UNMISTAKABLE_FORMS: Form[] = [
  // An escaped line end, as in JSON, also starts a word.
  form(String.raw`(?<=^|[^\w-]|\\[nrt]|:-)((?:${ANY_TOKEN.join('|')})\w*)`),
  // Code that builds a key has both lines too, but no base64 between them.
  form(`${KEY_HEADER}((?:[^-]|-(?!----)){32,})-----END`, '', (body) => /[A-Za-z0-9+/]{32}/.test(body)),
  // A private key whose end was cut off.
  form(
    String.raw`${KEY_HEADER}((?:(?:\s|\\[rn]){1,16}[A-Za-z0-9+/=]{16,})+(?:\r?\n[A-Za-z0-9+/=]+(?=\r?\n|$))?)`,
  ),
  form(String.raw`Private-Lines: \d+((?:\r?\n[A-Za-z0-9+/=]+(?=\r?\n|$))+)`),
  form(
    String.raw`(?:hooks\.slack\.com/(?:services|workflows|triggers)|discord(?:app)?\.com/api/webhooks|webhook\.office\.com/webhookb2)/([\w/@-]{20,})`,
  ),
];

/** One argument of a command, quoted or bare. A `;` or `&&` at its end starts the next command. */
const ARGUMENT = String.raw`(?:\\"([^"\\\n]*)|"((?:[^"\\\n]|\\.)*)|'([^'\n]*)|(?!-[a-z-]+(?:\s|$))(\S{1,256}?)(?=(?:;|&&)[a-z]*\s|[\x60"'][,.)\]}]*(?:\s|$)|"[,}]|\s|$))`;
/** The arguments before the one that matters, also on continued lines. */
const OTHER_ARGUMENTS = String.raw`(?:[^\n|;&]|(?<=\\\r?)\n){0,200}?(?<=\s)`;

/** A Windows share, such as `\\host\files`, also as JSON escapes it. */
const SHARE = String.raw`(?:\\?"\\\\[^"\n]{1,256}"|\\\\\S{1,256})`;

/** Short flags that take a password, by program. Long ones are found by their names. */
const PASSWORD_FLAGS = {
  'mysql\\w{0,5}|mariadb|7za?': '-p',
  sshpass: '-p ?',
  'login|mongo(?:sh|dump|restore|export|import)?': '-p[ =]',
  'sqlcmd|bcp|mosquitto_[ps]ub|(?:un)?zip|ipmitool': '-P ?',
  'redis-cli|valkey-cli': '-a ',
  'ldap[a-z]{3,6}': '-w ',
  'ssh-keygen': '-[NP] ',
  smbclient: String.raw`-U ?[^\s%]{1,64}%`,
  openssl: 'pass:',
  'gh secret set': '(?:-b|--body) ',
  'ConvertTo-SecureString': `(?:-String )?(?=["'])`,
};

/** In `http://localhost:3000?email=a@b.example`, what stands between the colon and the `@` is no password. */
const startsWithPort = (value: string, scheme = '') =>
  /^(?:http|ws|ssh|git)/i.test(scheme)
    ? /^\d{1,5}[/?#,)\]']/.test(value)
    : /^\d{2,5}(?:\/[\w-]*)?[?;]\w+=/.test(value);

export const FORMS: Form[] = [
  ...UNMISTAKABLE_FORMS,

  // URLs. A password may hold an `@`, so it ends at the first one that a whole host name follows, or else at the last.
  form(
    String.raw`://(?<=(\w{0,16})://)[^\s/:"'[]{0,128}:(?:([^\s"]{1,256}?)@(?=(?:localhost|[a-z\d-]+(?:\.[a-z\d-]+)*\.(?:[a-z]{2,}|\d+))(?::\d+)?(?:[/?,\s"'\x60]|$))|([^\s"]{1,256})@)`,
    '',
    (value, [, scheme]) => !startsWithPort(value, scheme) && !value.includes('://'),
  ),
  form(String.raw`://(\w{24,256})(?::x-oauth-basic)?@`, '', looksLikePassword),
  form(String.raw`[?&](?:sig|signature|x-amz-signature|code)=([\w%+/=.~-]{16,})`, 'i', looksRandom),
  // Go's and Oracle's connection strings
  form(String.raw`(?<![^\s"'\x60=])\w{1,64}:(\S{1,128})@(?:tcp|unix)\(`),
  form(String.raw`(?:\bsqlplus (?:-\w+ )?|:thin:)\w{1,64}/(\S{1,128})@`),

  // Headers
  form(
    String.raw`authorization\\?["']?\]? ?[:=,] ?\\?["'\x60]?(?:(bearer|basic|token|bot|apikey|key) +)?([\w.~+/=:|-]+)`,
    'i',
    (value, [, scheme]) =>
      looksLikePassword(value) || (!!scheme && /^\d{6}|^.{8}/.test(value) && !isWordy(value)),
  ),
  form(String.raw`\bbearer ([\w.~+/=|-]{16,})`, 'i', looksLikePassword),
  form(
    String.raw`(?:\bcookie\\?["']?: ?|--cookie |\bcurl ${OTHER_ARGUMENTS}-b )\\?["']?([\w.-]{1,64}=[^\s"'\\]+(?: [\w.-]{1,64}=[^\s"'\\]+)*)`,
    'i',
  ),

  // A web session's id is its key. Agents and terminals name their sessions too, by a UUID or with a prefix.
  form(
    String.raw`(?:SESSION_?ID|PHPSESSID)=["']?([\w+/=%.-]{16,})`,
    '',
    (value) =>
      looksRandom(value) && !/[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-|^(?:ses|sess|session|cs)_/i.test(value),
  ),

  // .netrc, .pgpass, and the private part of a JSON Web Key
  form(
    String.raw`\b(?:(?:machine\s{1,16}\S{1,128}|default)\s{1,16}login\s{1,16}\S{1,128}|machine\s{1,16}[\w-]+\.\S{1,128})\s{1,16}password\s{1,16}${ARGUMENT}`,
  ),
  form(String.raw`\bmachine\s{1,16}\S{1,128}\s{1,16}password\s{1,16}(\S{1,256})\s{1,16}login\s`),
  form(
    String.raw`(?<![^\s"'\x60])(?![\da-f]{1,4}:)(?:[\w.-]{1,128}|\*):(?:\d{4,5}|\*):(?:(?:[a-z_][\w.@-]{0,63}|\*):){2}(?=\S)(\S{1,256}?)(?=["'\x60]?(?:\s|$))`,
    'i',
  ),
  form(String.raw`"(?:d|p|q|dp|dq|qi|k)": ?"([\w-]{40,})"`, '', looksRandom),

  // Commands
  ...Object.entries(PASSWORD_FLAGS).map(([programs, flag]) =>
    form(String.raw`(?<![\w-])(?:${programs}) ${OTHER_ARGUMENTS}${flag}${ARGUMENT}`),
  ),
  form(
    String.raw`\bcurl ${OTHER_ARGUMENTS}(?:-u|--user)[ =]?(?:"[^\s:"]{0,64}:([^"\n]+)|'[^\s:']{0,64}:([^'\n]+)|[^\s:]{0,64}:${ARGUMENT})`,
  ),
  form(String.raw`\bhtpasswd -\w{0,4}b\w{0,4} \S{1,128} \S{1,64} ${ARGUMENT}`),
  form(
    String.raw`\becho (?:-n )?(?:"([^"\n]{1,512})"|'([^'\n]{1,512})'|([^\s|]{1,512})) ?\| ?(?:sudo -S|(?:sudo )?chpasswd|[^\n|;&]{0,200}?--(?:password-stdin|with-token))`,
  ),

  form(
    String.raw`\bnet(?:\.exe)? use (?:(?:\w:|\*) )?${SHARE} (?:/\w{1,16}:\S{1,128} ){0,3}(?![/#>]|[|&]+\s|\d>)${ARGUMENT}`,
    'i',
    (value, { 0: whole, index, input }) =>
      // In a sentence, any word may follow the share.
      looksLikePassword(value) || / \/u(?:ser)?:/i.test(input.slice(index, index + whole.length + 8)),
  ),
  form(String.raw`\bvault login (\S{1,256})`, '', looksRandom),

  // SQL, and a user with a password in code
  form(
    String.raw`\b(?:PASSWORD|(?:with|encrypted|login) password|(?:IDENTIFIED|identified)(?: \w+ \w+)? (?:BY|by)) (?:'((?:[^'\n]|''){1,256})'|"([^"\n]{1,256})")`,
  ),
  form(
    String.raw`(?:auth ?= ?|BasicAuth|\.login)\(["'][^"'\n]{1,64}["'], ?(?:"([^"\n]{1,256})"|'([^'\n]{1,256})')\)`,
  ),
];
