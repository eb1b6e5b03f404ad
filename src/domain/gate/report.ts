// What the agent's machine says that a call would do. The server cannot check any of it.
import type { Maybe } from '../input.ts';
import { counted, oneLine } from '../text.ts';

/** A branch or tag that the call commits on, moves, deletes or pushes to. */
export interface RefUpdate {
  /** Null for a local ref. */
  readonly remote: string | null;
  /** In full, as `refs/heads/main`. */
  readonly ref: string;
  /** How many commits it gains. */
  readonly commits: number;
  /** It is deleted, or may be moved to a commit that lacks its present one. */
  readonly forced: boolean;
  /** It is, or may be, the default branch. */
  readonly isDefault: boolean;
  /** Its hash before the call; for a remote ref, as of the last fetch. Null if it is new or not known. */
  readonly before: string | null;
  /** For a forced push, the command that puts `before` back. */
  readonly restore: string | null;
}

export function updateLine(
  update: Omit<RefUpdate, 'remote' | 'before' | 'restore'> & { remote?: Maybe<string> },
) {
  const { remote, ref, commits, forced, isDefault } = update;
  const name = ref.replace(/^refs\/heads\//, '').replace(/^refs\/tags\//, 'tag ');
  const where = oneLine(remote ? `${name} on ${remote}` : name);
  return [where, isDefault && 'the default branch', forced && 'forced', counted(commits, 'new commit')]
    .filter(Boolean)
    .join(' · ');
}

type ReportText = 'repository' | 'branch' | 'diffstat' | 'commits' | 'loses' | 'snapshot';

/** As a card shows it. */
export interface RepositoryReport extends Readonly<Record<ReportText, string | null>> {
  /** Git worked out all of the call, and nothing in the report is in doubt. */
  readonly exact: boolean;
  readonly updates: readonly RefUpdate[];
}

type Optional<Fields> = { readonly [Field in keyof Fields]?: Maybe<Fields[Field]> };

/** As a client sends it. */
export interface ReportInput extends Optional<Omit<RepositoryReport, 'updates'>> {
  readonly updates?: Maybe<readonly (Optional<RefUpdate> & Pick<RefUpdate, 'ref'>)[]>;
  /** The paths that its commits add or change, from the worktree's root. Warnings go by them. */
  readonly files?: Maybe<readonly string[]>;
  /** Every git command was worked out, so `updates` is whole even if another program may change files first. */
  readonly followed?: Maybe<boolean>;
  /** Those in which the client has found a token or a private key. */
  readonly filesWithSecrets?: Maybe<readonly string[]>;
  /** The top of the worktree, where other agents' changes are looked for. */
  readonly worktree?: Maybe<string>;
  /** Changes whenever what would be committed, sent or lost does, also where the texts are cut. */
  readonly digest?: Maybe<string>;
}

/** A longer text is cut by the server. The hook fits its lists within it, and says what it left out. */
export const LONGEST_LISTING = 4000;
export const MOST_UPDATES = 50;
export const MOST_FILES = 5000;

const SECRET_NAME =
  /^(?:\.env(?:[.-].+)?|.+\.env|\.envrc|id_(?:rsa|dsa|ecdsa|ed25519)(?:[_-][\w-]+)?|[._]netrc|\.(?:pgpass|pypirc|htpasswd|git-credentials)|kubeconfig|.+\.(?:pem|key|p12|pfx|p8|ppk|jks|keystore|kdbx|tfstate|tfvars))$/;
const SECRET_DATA =
  /(?:^|[._-])(?:secrets?|credentials?|passwords?|service[_-]?account|(?:api|private)[_-]?keys?)(?:$|(?:[._-].*)?\.(?:json|ya?ml|toml|ini|txt|conf|cfg|properties|xml|csv)$)/;
const STANDS_IN = /(?:^|[._-])(?:example|sample|template|dist|defaults?|schema|pub|public|enc)(?:[._-]|$)/;

/** By its name: a key, an environment file, or data that is named for secrets. Templates and source code are not. */
export function looksLikeSecret(path: string): boolean {
  const name = path
    .slice(path.lastIndexOf('/') + 1)
    .slice(-255)
    .toLowerCase();
  return (SECRET_NAME.test(name) || SECRET_DATA.test(name)) && !STANDS_IN.test(name);
}
