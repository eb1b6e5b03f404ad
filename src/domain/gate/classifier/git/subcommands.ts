import { wordTable } from '../word-list.ts';
import { DUAL_USE } from './dual-use.ts';
import { doesMore, type Form, reads, readsUnless, writes } from './forms.ts';

/** No form of these changes a repository. The differential test runs each against real git. */
export const READ_ONLY = `annotate blame check-attr check-ignore check-mailmap check-ref-format cherry column
  count-objects describe diff diff-files diff-index diff-tree for-each-ref get-tar-commit-id log ls-files
  ls-remote ls-tree merge-base name-rev patch-id range-diff rev-list rev-parse shortlog show show-branch
  show-index show-ref status stripspace var verify-pack version whatchanged`;

const LEAVES_REPOSITORY_ALONE = `bugreport credential credential-cache credential-store diagnose fast-export
  fmt-merge-msg mailinfo mailsplit merge-tree request-pull send-email unpack-file verify-commit verify-tag`;

const WRITING = `backfill checkout checkout-index cherry-pick citool clone commit-tree fast-import fetch-pack
  filter-branch for-each-repo gc gui history http-fetch http-push index-pack init init-db maintenance merge
  merge-file merge-index mergetool mktag mktree pack-objects pack-refs prune-packed pull quiltimport read-tree
  receive-pack repack replay reset restore revert send-pack switch unpack-objects update-index update-ref
  update-server-info write-tree`;

const WRITING_EXTENSIONS = 'absorb annex crypt filter-repo flow p4 subrepo subtree svn town';

/** Every subcommand that the classifier knows. Any other may be an alias, and is OPAQUE. */
export const SUBCOMMANDS = wordTable<Form>({
  [READ_ONLY]: reads,
  [LEAVES_REPOSITORY_ALONE]: doesMore,
  [WRITING]: writes,
  [WRITING_EXTENSIONS]: writes,
  fsck: readsUnless('--lost-found', 'write'),
  'hash-object': readsUnless('-w', 'write', '-t --path'),
  'cat-file': readsUnless('--filters --textconv', 'more'),
  'interpret-trailers': readsUnless('--in-place --trailer', 'more'),
  help: readsUnless('-w --web -i --info', 'more'),
  ...DUAL_USE,
});
