ALTER TABLE "Mind" ADD COLUMN "gatePolicy" TEXT COLLATE "C";

ALTER TABLE "ApiKey" ADD COLUMN "expiresAt" BIGINT;
ALTER TABLE "ApiKey" ADD COLUMN "lastUsedAt" BIGINT;

ALTER TABLE "Approval" ADD COLUMN "subagent" TEXT COLLATE "C";
ALTER TABLE "Approval" ADD COLUMN "argumentsHash" TEXT COLLATE "C";
ALTER TABLE "Approval" ADD COLUMN "purpose" TEXT COLLATE "C";
ALTER TABLE "Approval" ADD COLUMN "promptCallId" TEXT COLLATE "C";
ALTER TABLE "Approval" ADD COLUMN "decidedAtPrompt" BOOLEAN NOT NULL DEFAULT false;

CREATE INDEX "Approval_mindId_threadId_status_position_idx" ON "Approval"("mindId", "threadId", "status", "position");
CREATE INDEX "Approval_mindId_status_expiresAt_idx" ON "Approval"("mindId", "status", "expiresAt");
CREATE INDEX "Approval_mindId_threadId_promptCallId_idx" ON "Approval"("mindId", "threadId", "promptCallId") WHERE "promptCallId" IS NOT NULL;

CREATE TABLE "Webhook" (
    "mindId" INTEGER NOT NULL,
    "id" TEXT COLLATE "C" NOT NULL,
    "url" TEXT COLLATE "C" NOT NULL,
    "format" TEXT COLLATE "C" NOT NULL,
    "secret" TEXT COLLATE "C" NOT NULL,
    "topics" TEXT COLLATE "C" NOT NULL,
    "position" BIGINT NOT NULL,
    "failures" INTEGER NOT NULL,
    "lastError" TEXT COLLATE "C",
    "deliveredAt" BIGINT,
    "leaseUntil" BIGINT NOT NULL,
    "createdAt" BIGINT NOT NULL,

    CONSTRAINT "Webhook_pkey" PRIMARY KEY ("mindId", "id")
);

CREATE TABLE "ApprovalCount" (
    "mindId" INTEGER NOT NULL,
    "threadId" TEXT COLLATE "C" NOT NULL,
    "status" TEXT COLLATE "C" NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "ApprovalCount_pkey" PRIMARY KEY ("mindId", "threadId", "status")
);

INSERT INTO "ApprovalCount" ("mindId", "threadId", "status", "count")
SELECT "mindId", "threadId", "status", COUNT(*) FROM "Approval" GROUP BY "mindId", "threadId", "status"
UNION ALL
SELECT "mindId", '', "status", COUNT(*) FROM "Approval" GROUP BY "mindId", "status";

-- Triggers keep the counts, so that importing, deleting and pruning cards cannot forget to.
CREATE FUNCTION count_approval() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP <> 'INSERT' THEN
        UPDATE "ApprovalCount" SET "count" = "count" - 1
        WHERE "mindId" = OLD."mindId" AND "threadId" IN (OLD."threadId", '') AND "status" = OLD."status";
        DELETE FROM "ApprovalCount"
        WHERE "mindId" = OLD."mindId" AND "threadId" IN (OLD."threadId", '') AND "status" = OLD."status" AND "count" = 0;
    END IF;
    IF TG_OP <> 'DELETE' THEN
        INSERT INTO "ApprovalCount" ("mindId", "threadId", "status", "count")
        VALUES (NEW."mindId", NEW."threadId", NEW."status", 1), (NEW."mindId", '', NEW."status", 1)
        ON CONFLICT ("mindId", "threadId", "status") DO UPDATE SET "count" = "ApprovalCount"."count" + 1;
    END IF;
    RETURN NULL;
END
$$;

CREATE TRIGGER "Approval_counted" AFTER INSERT OR DELETE OR UPDATE OF "status" ON "Approval"
FOR EACH ROW EXECUTE FUNCTION count_approval();
