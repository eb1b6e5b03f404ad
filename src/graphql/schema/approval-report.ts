import type { RefUpdate, RepositoryReport } from '../../domain/gate/report.ts';
import { builder } from './builder.ts';

const UPDATE = {
  remote: 'The remote that is pushed to; null for a local ref.',
  ref: 'In full, as `refs/heads/main`.',
  commits: 'How many commits it gains.',
  forced: 'It is deleted, or may be moved to a commit that lacks its present one.',
  isDefault: 'It is, or may be, the default branch.',
  before: 'Its hash before the call; for a remote ref, as of the last fetch. Null if it is new or not known.',
  restore: 'For a forced push, the command that puts `before` back.',
};

const REPORT = {
  repository: 'The repository.',
  branch: 'The branch that is checked out when the call commits, pushes or discards.',
  diffstat: 'The changes that a commit would hold.',
  commits: 'The commits that a push would send, one a line.',
  loses: 'The uncommitted files, commits or remote commits that would go.',
  snapshot: 'Whether the hook will keep what is lost, for `worklog undo`.',
  exact: 'Git worked out all of the call. Otherwise a text that is in doubt says "Cannot tell".',
  updates: 'The branches and tags that it commits on, moves, deletes or pushes to.',
};

const RefUpdateType = builder.objectRef<RefUpdate>('RefUpdate').implement({
  description: 'What a call does to one branch or tag.',
  fields: (t) => ({
    remote: t.exposeString('remote', { nullable: true, description: UPDATE.remote }),
    ref: t.exposeString('ref', { description: UPDATE.ref }),
    commits: t.exposeInt('commits', { description: UPDATE.commits }),
    forced: t.exposeBoolean('forced', { description: UPDATE.forced }),
    isDefault: t.exposeBoolean('isDefault', { description: UPDATE.isDefault }),
    before: t.exposeString('before', { nullable: true, description: UPDATE.before }),
    restore: t.exposeString('restore', { nullable: true, description: UPDATE.restore }),
  }),
});

export const ReportType = builder.objectRef<RepositoryReport>('ApprovalReport').implement({
  description: "What the call would do, as the agent's machine last reported. The server cannot check it.",
  fields: (t) => ({
    repository: t.exposeString('repository', { nullable: true, description: REPORT.repository }),
    branch: t.exposeString('branch', { nullable: true, description: REPORT.branch }),
    diffstat: t.exposeString('diffstat', { nullable: true, description: REPORT.diffstat }),
    commits: t.exposeString('commits', { nullable: true, description: REPORT.commits }),
    loses: t.exposeString('loses', { nullable: true, description: REPORT.loses }),
    snapshot: t.exposeString('snapshot', { nullable: true, description: REPORT.snapshot }),
    exact: t.exposeBoolean('exact', { description: REPORT.exact }),
    updates: t.expose('updates', { type: [RefUpdateType], description: REPORT.updates }),
  }),
});

const RefUpdateInput = builder.inputType('RefUpdateInput', {
  description: 'What a call does to one branch or tag.',
  fields: (t) => ({
    remote: t.string({ description: UPDATE.remote }),
    ref: t.string({ required: true, description: UPDATE.ref }),
    commits: t.int({ description: UPDATE.commits }),
    forced: t.boolean({ description: UPDATE.forced }),
    isDefault: t.boolean({ description: UPDATE.isDefault }),
    before: t.string({ description: UPDATE.before }),
    restore: t.string({ description: UPDATE.restore }),
  }),
});

export const ReportInputType = builder.inputType('ApprovalReportInput', {
  description: 'What the caller sees in its repository, for the card. Long text is clipped.',
  fields: (t) => ({
    repository: t.string({ description: REPORT.repository }),
    branch: t.string({ description: REPORT.branch }),
    diffstat: t.string({ description: REPORT.diffstat }),
    commits: t.string({ description: REPORT.commits }),
    loses: t.string({ description: REPORT.loses }),
    snapshot: t.string({ description: REPORT.snapshot }),
    exact: t.boolean({ description: REPORT.exact }),
    updates: t.field({ type: [RefUpdateInput], description: REPORT.updates }),
    files: t.stringList({
      description: "The paths that its commits add or change, from the worktree's root. Warnings go by them.",
    }),
    followed: t.boolean({
      description:
        'Every git command in the call was worked out, so `updates` is whole even without `exact`.',
    }),
    filesWithSecrets: t.stringList({ description: 'Those of `files` that hold a token or a private key.' }),
    worktree: t.string({
      description: "The top of the worktree, where other agents' changes are looked for.",
    }),
    digest: t.string({
      description: 'Any text that changes with what would be committed, sent or lost. It is not shown.',
    }),
  }),
});
