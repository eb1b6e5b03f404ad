ALTER TABLE "Mind" ADD COLUMN "gatePolicy" TEXT;

ALTER TABLE "ApiKey" ADD COLUMN "expiresAt" BIGINT;
ALTER TABLE "ApiKey" ADD COLUMN "lastUsedAt" BIGINT;

ALTER TABLE "Approval" ADD COLUMN "subagent" TEXT;
ALTER TABLE "Approval" ADD COLUMN "argumentsHash" TEXT;
ALTER TABLE "Approval" ADD COLUMN "purpose" TEXT;
ALTER TABLE "Approval" ADD COLUMN "promptCallId" TEXT;
ALTER TABLE "Approval" ADD COLUMN "decidedAtPrompt" BOOLEAN NOT NULL DEFAULT false;

CREATE INDEX "Approval_mindId_threadId_status_position_idx" ON "Approval"("mindId", "threadId", "status", "position");
CREATE INDEX "Approval_mindId_status_expiresAt_idx" ON "Approval"("mindId", "status", "expiresAt");
CREATE INDEX "Approval_mindId_threadId_promptCallId_idx" ON "Approval"("mindId", "threadId", "promptCallId") WHERE "promptCallId" IS NOT NULL;

CREATE TABLE "Webhook" (
    "mindId" INTEGER NOT NULL,
    "id" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "secret" TEXT NOT NULL,
    "topics" TEXT NOT NULL,
    "position" BIGINT NOT NULL,
    "failures" INTEGER NOT NULL,
    "lastError" TEXT,
    "deliveredAt" BIGINT,
    "leaseUntil" BIGINT NOT NULL,
    "createdAt" BIGINT NOT NULL,

    PRIMARY KEY ("mindId", "id")
);

CREATE TABLE "ApprovalCount" (
    "mindId" INTEGER NOT NULL,
    "threadId" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "count" INTEGER NOT NULL,

    PRIMARY KEY ("mindId", "threadId", "status")
);

INSERT INTO "ApprovalCount" ("mindId", "threadId", "status", "count")
SELECT "mindId", "threadId", "status", COUNT(*) FROM "Approval" GROUP BY "mindId", "threadId", "status"
UNION ALL
SELECT "mindId", '', "status", COUNT(*) FROM "Approval" GROUP BY "mindId", "status";

-- Triggers keep the counts, so that importing, deleting and pruning cards cannot forget to.
CREATE TRIGGER "Approval_counted_on_insert" AFTER INSERT ON "Approval"
BEGIN
    INSERT INTO "ApprovalCount" ("mindId", "threadId", "status", "count")
    VALUES (NEW."mindId", NEW."threadId", NEW."status", 1), (NEW."mindId", '', NEW."status", 1)
    ON CONFLICT ("mindId", "threadId", "status") DO UPDATE SET "count" = "ApprovalCount"."count" + 1;
END;

CREATE TRIGGER "Approval_counted_on_delete" AFTER DELETE ON "Approval"
BEGIN
    UPDATE "ApprovalCount" SET "count" = "count" - 1
    WHERE "mindId" = OLD."mindId" AND "threadId" IN (OLD."threadId", '') AND "status" = OLD."status";
    DELETE FROM "ApprovalCount"
    WHERE "mindId" = OLD."mindId" AND "threadId" IN (OLD."threadId", '') AND "status" = OLD."status" AND "count" = 0;
END;

CREATE TRIGGER "Approval_counted_on_update" AFTER UPDATE OF "status" ON "Approval"
BEGIN
    UPDATE "ApprovalCount" SET "count" = "count" - 1
    WHERE "mindId" = OLD."mindId" AND "threadId" IN (OLD."threadId", '') AND "status" = OLD."status";
    DELETE FROM "ApprovalCount"
    WHERE "mindId" = OLD."mindId" AND "threadId" IN (OLD."threadId", '') AND "status" = OLD."status" AND "count" = 0;
    INSERT INTO "ApprovalCount" ("mindId", "threadId", "status", "count")
    VALUES (NEW."mindId", NEW."threadId", NEW."status", 1), (NEW."mindId", '', NEW."status", 1)
    ON CONFLICT ("mindId", "threadId", "status") DO UPDATE SET "count" = "ApprovalCount"."count" + 1;
END;
