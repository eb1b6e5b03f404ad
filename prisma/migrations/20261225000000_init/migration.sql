-- CreateTable
CREATE TABLE "Mind" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "name" TEXT NOT NULL,
    "stamp" BIGINT NOT NULL,
    "lastPosition" BIGINT NOT NULL,
    "lastStamp" BIGINT NOT NULL,
    "lastAt" BIGINT NOT NULL,
    "createdAt" BIGINT NOT NULL
);

-- CreateTable
CREATE TABLE "ApiKey" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "mindId" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "label" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "revokedAt" BIGINT,
    CONSTRAINT "ApiKey_mindId_fkey" FOREIGN KEY ("mindId") REFERENCES "Mind" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "AgentTask" (
    "mindId" INTEGER NOT NULL,
    "uuid" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "createdAt" BIGINT NOT NULL,

    PRIMARY KEY ("mindId", "uuid")
);

-- CreateTable
CREATE TABLE "Worklog" (
    "mindId" INTEGER NOT NULL,
    "id" TEXT NOT NULL,
    "taskId" TEXT,
    "title" TEXT,
    "agent" TEXT,
    "status" TEXT NOT NULL,
    "entryCount" INTEGER NOT NULL,
    "bytes" BIGINT NOT NULL,
    "lastHash" TEXT,
    "position" BIGINT NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "updatedAt" BIGINT NOT NULL,
    "closedAt" BIGINT,

    PRIMARY KEY ("mindId", "id")
);

-- CreateTable
CREATE TABLE "Entry" (
    "mindId" INTEGER NOT NULL,
    "position" BIGINT NOT NULL,
    "stamp" BIGINT NOT NULL,
    "worklogId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "agent" TEXT,
    "title" TEXT,
    "idempotencyKey" TEXT,
    "hash" TEXT NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "bytes" INTEGER NOT NULL,
    "content" TEXT NOT NULL,

    PRIMARY KEY ("mindId", "position")
);

-- CreateTable
CREATE TABLE "Event" (
    "mindId" INTEGER NOT NULL,
    "position" BIGINT NOT NULL,
    "stamp" BIGINT NOT NULL,
    "type" TEXT NOT NULL,
    "at" BIGINT NOT NULL,
    "actor" TEXT NOT NULL,
    "taskId" TEXT,
    "threadId" TEXT,
    "worklogId" TEXT,
    "ledgerId" TEXT,
    "approvalId" TEXT,
    "outcome" TEXT,
    "reason" TEXT,
    "bytes" INTEGER NOT NULL,

    PRIMARY KEY ("mindId", "position")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "Thread" (
    "mindId" INTEGER NOT NULL,
    "threadId" TEXT NOT NULL,
    "latestTurnId" TEXT,
    "personTurns" INTEGER NOT NULL,
    "replyAsked" BOOLEAN NOT NULL,
    "unanswered" TEXT,
    "question" TEXT,
    "option" TEXT,
    "lockedUntil" BIGINT NOT NULL,
    "yoloOpenedBy" TEXT,
    "yoloOpenedAt" BIGINT,
    "yoloExpiresAt" BIGINT,
    "yoloSuspended" BOOLEAN NOT NULL,
    "cardsUntil" BIGINT NOT NULL,

    PRIMARY KEY ("mindId", "threadId")
);

-- CreateTable
CREATE TABLE "Ledger" (
    "mindId" INTEGER NOT NULL,
    "id" TEXT NOT NULL,
    "threadId" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "position" BIGINT NOT NULL,
    "worklogId" TEXT,
    "linkPosition" BIGINT,
    "createdAt" BIGINT NOT NULL,
    "updatedAt" BIGINT NOT NULL,
    "bytes" INTEGER NOT NULL,
    "body" TEXT NOT NULL,

    PRIMARY KEY ("mindId", "id")
);

-- CreateTable
CREATE TABLE "Receipt" (
    "mindId" INTEGER NOT NULL,
    "threadId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "body" TEXT NOT NULL,

    PRIMARY KEY ("mindId", "threadId", "kind", "key")
);

-- CreateTable
CREATE TABLE "Approval" (
    "mindId" INTEGER NOT NULL,
    "id" TEXT NOT NULL,
    "threadId" TEXT NOT NULL,
    "position" BIGINT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "cwd" TEXT,
    "agent" TEXT,
    "reason" TEXT NOT NULL,
    "requestedBy" TEXT NOT NULL,
    "turnId" TEXT,
    "decidedBy" TEXT,
    "decidedAt" BIGINT,
    "decidedAtPersonTurn" INTEGER,
    "note" TEXT,
    "usedByCallId" TEXT,
    "createdAt" BIGINT NOT NULL,
    "expiresAt" BIGINT NOT NULL,
    "bytes" INTEGER NOT NULL,
    "command" TEXT,
    "arguments" TEXT,

    PRIMARY KEY ("mindId", "id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Mind_name_key" ON "Mind"("name");

-- CreateIndex
CREATE UNIQUE INDEX "ApiKey_hash_key" ON "ApiKey"("hash");

-- CreateIndex
CREATE INDEX "ApiKey_mindId_idx" ON "ApiKey"("mindId");

-- CreateIndex
CREATE INDEX "Worklog_mindId_position_idx" ON "Worklog"("mindId", "position");

-- CreateIndex
CREATE INDEX "Worklog_mindId_status_position_idx" ON "Worklog"("mindId", "status", "position");

-- CreateIndex
CREATE UNIQUE INDEX "Worklog_mindId_taskId_key" ON "Worklog"("mindId", "taskId");

-- CreateIndex
CREATE INDEX "Entry_mindId_worklogId_position_idx" ON "Entry"("mindId", "worklogId", "position");

-- CreateIndex
CREATE INDEX "Entry_briefing_idx" ON "Entry"("mindId", "worklogId", "kind", "position") WHERE "kind" = 'ERROR' OR "kind" = 'SUMMARY';

-- CreateIndex
CREATE INDEX "Entry_mindId_kind_position_idx" ON "Entry"("mindId", "kind", "position");

-- CreateIndex
CREATE INDEX "Entry_mindId_agent_position_idx" ON "Entry"("mindId", "agent", "position") WHERE "agent" IS NOT NULL;

-- CreateIndex
CREATE INDEX "Entry_mindId_createdAt_position_idx" ON "Entry"("mindId", "createdAt", "position");

-- CreateIndex
CREATE UNIQUE INDEX "Entry_mindId_worklogId_idempotencyKey_key" ON "Entry"("mindId", "worklogId", "idempotencyKey") WHERE "idempotencyKey" IS NOT NULL;

-- CreateIndex
CREATE INDEX "Event_mindId_type_position_idx" ON "Event"("mindId", "type", "position");

-- CreateIndex
CREATE INDEX "Event_mindId_taskId_position_idx" ON "Event"("mindId", "taskId", "position") WHERE "taskId" IS NOT NULL;

-- CreateIndex
CREATE INDEX "Event_mindId_threadId_position_idx" ON "Event"("mindId", "threadId", "position") WHERE "threadId" IS NOT NULL;

-- CreateIndex
CREATE INDEX "Ledger_mindId_position_idx" ON "Ledger"("mindId", "position");

-- CreateIndex
CREATE INDEX "Ledger_mindId_status_position_idx" ON "Ledger"("mindId", "status", "position");

-- CreateIndex
CREATE INDEX "Ledger_mindId_threadId_position_idx" ON "Ledger"("mindId", "threadId", "position");

-- CreateIndex
CREATE INDEX "Ledger_mindId_worklogId_linkPosition_idx" ON "Ledger"("mindId", "worklogId", "linkPosition");

-- CreateIndex
CREATE UNIQUE INDEX "Ledger_one_active_key" ON "Ledger"("mindId", "threadId") WHERE "status" = 'ACTIVE';

-- CreateIndex
CREATE INDEX "Approval_mindId_position_idx" ON "Approval"("mindId", "position");

-- CreateIndex
CREATE INDEX "Approval_mindId_status_position_idx" ON "Approval"("mindId", "status", "position");

-- CreateIndex
CREATE INDEX "Approval_mindId_threadId_expiresAt_idx" ON "Approval"("mindId", "threadId", "expiresAt");

-- Entries are append-only.
CREATE TRIGGER "Entry_never_changes" BEFORE UPDATE ON "Entry"
BEGIN
    SELECT RAISE(ABORT, 'An entry is never changed.');
END;

-- The search index. It holds terms that the server has already found and folded, and no text.
CREATE VIRTUAL TABLE "EntrySearch" USING fts5(
    terms,
    content = '',
    contentless_delete = 1,
    detail = none,
    tokenize = "ascii tokenchars '_'"
);
