-- Text is only ever compared for equality. The "C" collation does that fastest, and unlike the others it
-- cannot change under an index when the operating system is upgraded.

-- CreateTable
CREATE TABLE "Mind" (
    "id" SERIAL NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "stamp" BIGINT NOT NULL,
    "lastPosition" BIGINT NOT NULL,
    "lastStamp" BIGINT NOT NULL,
    "lastAt" BIGINT NOT NULL,
    "createdAt" BIGINT NOT NULL,

    CONSTRAINT "Mind_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiKey" (
    "id" TEXT COLLATE "C" NOT NULL,
    "mindId" INTEGER NOT NULL,
    "hash" TEXT COLLATE "C" NOT NULL,
    "label" TEXT COLLATE "C" NOT NULL,
    "role" TEXT COLLATE "C" NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "revokedAt" BIGINT,

    CONSTRAINT "ApiKey_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AgentTask" (
    "mindId" INTEGER NOT NULL,
    "uuid" TEXT COLLATE "C" NOT NULL,
    "id" TEXT COLLATE "C" NOT NULL,
    "title" TEXT COLLATE "C" NOT NULL,
    "createdAt" BIGINT NOT NULL,

    CONSTRAINT "AgentTask_pkey" PRIMARY KEY ("mindId","uuid")
);

-- CreateTable
CREATE TABLE "Worklog" (
    "mindId" INTEGER NOT NULL,
    "id" TEXT COLLATE "C" NOT NULL,
    "taskId" TEXT COLLATE "C",
    "title" TEXT COLLATE "C",
    "agent" TEXT COLLATE "C",
    "status" TEXT COLLATE "C" NOT NULL,
    "entryCount" INTEGER NOT NULL,
    "bytes" BIGINT NOT NULL,
    "lastHash" TEXT COLLATE "C",
    "position" BIGINT NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "updatedAt" BIGINT NOT NULL,
    "closedAt" BIGINT,

    CONSTRAINT "Worklog_pkey" PRIMARY KEY ("mindId","id")
);

-- CreateTable
CREATE TABLE "Entry" (
    "mindId" INTEGER NOT NULL,
    "position" BIGINT NOT NULL,
    "stamp" BIGINT NOT NULL,
    "worklogId" TEXT COLLATE "C" NOT NULL,
    "number" INTEGER NOT NULL,
    "kind" TEXT COLLATE "C" NOT NULL,
    "agent" TEXT COLLATE "C",
    "title" TEXT COLLATE "C",
    "idempotencyKey" TEXT COLLATE "C",
    "hash" TEXT COLLATE "C" NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "bytes" INTEGER NOT NULL,
    "content" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Entry_pkey" PRIMARY KEY ("mindId","position")
);

-- CreateTable
CREATE TABLE "Event" (
    "mindId" INTEGER NOT NULL,
    "position" BIGINT NOT NULL,
    "stamp" BIGINT NOT NULL,
    "type" TEXT COLLATE "C" NOT NULL,
    "at" BIGINT NOT NULL,
    "actor" TEXT COLLATE "C" NOT NULL,
    "taskId" TEXT COLLATE "C",
    "threadId" TEXT COLLATE "C",
    "worklogId" TEXT COLLATE "C",
    "ledgerId" TEXT COLLATE "C",
    "approvalId" TEXT COLLATE "C",
    "outcome" TEXT COLLATE "C",
    "reason" TEXT COLLATE "C",
    "bytes" INTEGER NOT NULL,

    CONSTRAINT "Event_pkey" PRIMARY KEY ("mindId","position")
);

-- CreateTable
CREATE TABLE "Thread" (
    "mindId" INTEGER NOT NULL,
    "threadId" TEXT COLLATE "C" NOT NULL,
    "latestTurnId" TEXT COLLATE "C",
    "personTurns" INTEGER NOT NULL,
    "replyAsked" BOOLEAN NOT NULL,
    "unanswered" TEXT COLLATE "C",
    "question" TEXT COLLATE "C",
    "option" TEXT COLLATE "C",
    "lockedUntil" BIGINT NOT NULL,
    "yoloOpenedBy" TEXT COLLATE "C",
    "yoloOpenedAt" BIGINT,
    "yoloExpiresAt" BIGINT,
    "yoloSuspended" BOOLEAN NOT NULL,
    "cardsUntil" BIGINT NOT NULL,

    CONSTRAINT "Thread_pkey" PRIMARY KEY ("mindId","threadId")
);

-- CreateTable
CREATE TABLE "Ledger" (
    "mindId" INTEGER NOT NULL,
    "id" TEXT COLLATE "C" NOT NULL,
    "threadId" TEXT COLLATE "C" NOT NULL,
    "status" TEXT COLLATE "C" NOT NULL,
    "version" INTEGER NOT NULL,
    "position" BIGINT NOT NULL,
    "worklogId" TEXT COLLATE "C",
    "linkPosition" BIGINT,
    "createdAt" BIGINT NOT NULL,
    "updatedAt" BIGINT NOT NULL,
    "bytes" INTEGER NOT NULL,
    "body" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Ledger_pkey" PRIMARY KEY ("mindId","id")
);

-- CreateTable
CREATE TABLE "Receipt" (
    "mindId" INTEGER NOT NULL,
    "threadId" TEXT COLLATE "C" NOT NULL,
    "kind" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "body" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Receipt_pkey" PRIMARY KEY ("mindId","threadId","kind","key")
);

-- CreateTable
CREATE TABLE "Approval" (
    "mindId" INTEGER NOT NULL,
    "id" TEXT COLLATE "C" NOT NULL,
    "threadId" TEXT COLLATE "C" NOT NULL,
    "position" BIGINT NOT NULL,
    "fingerprint" TEXT COLLATE "C" NOT NULL,
    "status" TEXT COLLATE "C" NOT NULL,
    "tool" TEXT COLLATE "C" NOT NULL,
    "cwd" TEXT COLLATE "C",
    "agent" TEXT COLLATE "C",
    "reason" TEXT COLLATE "C" NOT NULL,
    "requestedBy" TEXT COLLATE "C" NOT NULL,
    "turnId" TEXT COLLATE "C",
    "decidedBy" TEXT COLLATE "C",
    "decidedAt" BIGINT,
    "decidedAtPersonTurn" INTEGER,
    "note" TEXT COLLATE "C",
    "usedByCallId" TEXT COLLATE "C",
    "createdAt" BIGINT NOT NULL,
    "expiresAt" BIGINT NOT NULL,
    "bytes" INTEGER NOT NULL,
    "command" TEXT COLLATE "C",
    "arguments" TEXT COLLATE "C",

    CONSTRAINT "Approval_pkey" PRIMARY KEY ("mindId","id")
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
CREATE INDEX "Entry_briefing_idx" ON "Entry"("mindId", "worklogId", "kind", "position") WHERE ("kind" = 'ERROR' OR "kind" = 'SUMMARY');

-- CreateIndex
CREATE INDEX "Entry_mindId_kind_position_idx" ON "Entry"("mindId", "kind", "position");

-- CreateIndex
CREATE INDEX "Entry_mindId_agent_position_idx" ON "Entry"("mindId", "agent", "position") WHERE ("agent" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Entry_mindId_createdAt_position_idx" ON "Entry"("mindId", "createdAt", "position");

-- CreateIndex
CREATE UNIQUE INDEX "Entry_mindId_worklogId_idempotencyKey_key" ON "Entry"("mindId", "worklogId", "idempotencyKey") WHERE ("idempotencyKey" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Event_mindId_type_position_idx" ON "Event"("mindId", "type", "position");

-- CreateIndex
CREATE INDEX "Event_mindId_taskId_position_idx" ON "Event"("mindId", "taskId", "position") WHERE ("taskId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Event_mindId_threadId_position_idx" ON "Event"("mindId", "threadId", "position") WHERE ("threadId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Ledger_mindId_position_idx" ON "Ledger"("mindId", "position");

-- CreateIndex
CREATE INDEX "Ledger_mindId_status_position_idx" ON "Ledger"("mindId", "status", "position");

-- CreateIndex
CREATE INDEX "Ledger_mindId_threadId_position_idx" ON "Ledger"("mindId", "threadId", "position");

-- CreateIndex
CREATE INDEX "Ledger_mindId_worklogId_linkPosition_idx" ON "Ledger"("mindId", "worklogId", "linkPosition");

-- CreateIndex
CREATE UNIQUE INDEX "Ledger_one_active_key" ON "Ledger"("mindId", "threadId") WHERE ("status" = 'ACTIVE');

-- CreateIndex
CREATE INDEX "Approval_mindId_position_idx" ON "Approval"("mindId", "position");

-- CreateIndex
CREATE INDEX "Approval_mindId_status_position_idx" ON "Approval"("mindId", "status", "position");

-- CreateIndex
CREATE INDEX "Approval_mindId_threadId_expiresAt_idx" ON "Approval"("mindId", "threadId", "expiresAt");

-- AddForeignKey
ALTER TABLE "ApiKey" ADD CONSTRAINT "ApiKey_mindId_fkey" FOREIGN KEY ("mindId") REFERENCES "Mind"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- Entries are append-only.
CREATE FUNCTION refuse_entry_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'An entry is never changed.';
END
$$;

CREATE TRIGGER "Entry_never_changes" BEFORE UPDATE ON "Entry"
FOR EACH ROW EXECUTE FUNCTION refuse_entry_change();

-- The search index. It holds terms that the server has already found and folded, and no text.
-- An array, because a tsvector is limited to 1 MB and the terms of one entry can be more.
CREATE TABLE "EntrySearch" (
    "mindId" INTEGER NOT NULL,
    "position" BIGINT NOT NULL,
    "keys" TEXT[] COLLATE "C" NOT NULL,

    CONSTRAINT "EntrySearch_pkey" PRIMARY KEY ("mindId", "position")
);

-- Every search reads the whole pending list, so it is kept short.
CREATE INDEX "EntrySearch_keys_idx" ON "EntrySearch" USING gin ("keys") WITH (gin_pending_list_limit = 512);

-- jsonb_array_elements, declared to give one row. The planner then looks each item up in an index. With the
-- usual guess of 100 rows it often prefers to read all of a mind's rows.
CREATE FUNCTION batch_items(items jsonb) RETURNS TABLE (value jsonb) LANGUAGE plpgsql IMMUTABLE ROWS 1 AS $$
BEGIN
    RETURN QUERY SELECT jsonb_array_elements(items);
END
$$;

-- Plans are made without the parameters' values, from these counts of distinct values. They tell the planner
-- that a mind may be as large as the largest, and that a filter is always worth its index: the value asked
-- for can be rare even where nearly all rows share another.
ALTER TABLE "AgentTask" ALTER "mindId" SET (n_distinct = 1);
ALTER TABLE "Thread" ALTER "mindId" SET (n_distinct = 1);
ALTER TABLE "Receipt" ALTER "mindId" SET (n_distinct = 1);
ALTER TABLE "EntrySearch" ALTER "mindId" SET (n_distinct = 1);

ALTER TABLE "Worklog"
    ALTER "mindId" SET (n_distinct = 1),
    ALTER "status" SET (n_distinct = 50);

ALTER TABLE "Entry"
    ALTER "mindId" SET (n_distinct = 1),
    ALTER "kind" SET (n_distinct = 50),
    ALTER "agent" SET (n_distinct = 500),
    ALTER "worklogId" SET (n_distinct = 500);

ALTER TABLE "Event"
    ALTER "mindId" SET (n_distinct = 1),
    ALTER "type" SET (n_distinct = 50),
    ALTER "taskId" SET (n_distinct = 500),
    ALTER "threadId" SET (n_distinct = 500);

ALTER TABLE "Ledger"
    ALTER "mindId" SET (n_distinct = 1),
    ALTER "status" SET (n_distinct = 50),
    ALTER "threadId" SET (n_distinct = 500),
    ALTER "worklogId" SET (n_distinct = 500);

ALTER TABLE "Approval"
    ALTER "mindId" SET (n_distinct = 1),
    ALTER "status" SET (n_distinct = 50),
    ALTER "threadId" SET (n_distinct = 500);

-- Those counts take effect when a table is first analysed, and an empty one cannot be. Until then an import,
-- or a check right after one, would run on quadratic plans. So each table is analysed with one passing row.
DO $$
DECLARE
    name text;
    filler jsonb;
BEGIN
    FOREACH name IN ARRAY
        '{AgentTask, Thread, Receipt, EntrySearch, Worklog, Entry, Event, Ledger, Approval}'::text[]
    LOOP
        SELECT jsonb_object_agg(attname, CASE attname WHEN 'keys' THEN '{1}' ELSE '1' END) INTO filler
        FROM pg_attribute WHERE attrelid = quote_ident(name)::regclass AND attnum > 0;
        EXECUTE format('INSERT INTO %1$I SELECT * FROM jsonb_populate_record(NULL::%1$I, $1)', name) USING filler;
        EXECUTE format('ANALYZE %I', name);
        EXECUTE format('TRUNCATE %I', name);
    END LOOP;
END
$$;
