ALTER TABLE "Thread" ADD COLUMN "memory" TEXT;
ALTER TABLE "Thread" ADD COLUMN "position" BIGINT NOT NULL DEFAULT 0;
ALTER TABLE "Thread" ADD COLUMN "startPosition" BIGINT NOT NULL DEFAULT 0;
ALTER TABLE "Thread" ADD COLUMN "createdAt" BIGINT NOT NULL DEFAULT 0;
ALTER TABLE "Thread" ADD COLUMN "updatedAt" BIGINT NOT NULL DEFAULT 0;
ALTER TABLE "Thread" ADD COLUMN "title" TEXT;
ALTER TABLE "Thread" ADD COLUMN "searchText" TEXT;
ALTER TABLE "Thread" ADD COLUMN "agent" TEXT;
ALTER TABLE "Thread" ADD COLUMN "repository" TEXT;
ALTER TABLE "Thread" ADD COLUMN "branch" TEXT;
ALTER TABLE "Thread" ADD COLUMN "directory" TEXT;
ALTER TABLE "Thread" ADD COLUMN "unfinished" BOOLEAN NOT NULL DEFAULT false;

UPDATE "Thread" SET "position" = e."position", "createdAt" = e."createdAt", "updatedAt" = e."updatedAt"
FROM (
    SELECT "mindId", "threadId", MAX("position") AS "position", MIN("at") AS "createdAt", MAX("at") AS "updatedAt"
    FROM "Event" WHERE "threadId" IS NOT NULL GROUP BY "mindId", "threadId"
) AS e
WHERE "Thread"."mindId" = e."mindId" AND "Thread"."threadId" = e."threadId";

CREATE INDEX "Thread_mindId_position_idx" ON "Thread"("mindId", "position");
CREATE INDEX "Thread_mindId_unfinished_position_idx" ON "Thread"("mindId", "unfinished", "position");
CREATE INDEX "Thread_mindId_repository_position_idx" ON "Thread"("mindId", "repository", "position");
CREATE INDEX "Thread_mindId_repository_unfinished_position_idx" ON "Thread"("mindId", "repository", "unfinished", "position");
CREATE INDEX "Thread_mindId_repository_unfinished_branch_position_idx" ON "Thread"("mindId", "repository", "unfinished", "branch", "position");
CREATE INDEX "Thread_mindId_yoloExpiresAt_idx" ON "Thread"("mindId", "yoloExpiresAt") WHERE "yoloOpenedBy" IS NOT NULL;
CREATE INDEX "Thread_undescribed_idx" ON "Thread"("mindId", "threadId") WHERE "searchText" IS NULL;
CREATE INDEX "Receipt_mindId_createdAt_idx" ON "Receipt"("mindId", "createdAt");

CREATE TABLE "Turn" (
    "mindId" INTEGER NOT NULL,
    "position" BIGINT NOT NULL,
    "automated" BOOLEAN NOT NULL,
    "source" TEXT,
    "message" TEXT NOT NULL,
    "nextAction" TEXT,
    "question" TEXT,

    PRIMARY KEY ("mindId", "position")
);

CREATE TABLE "ThreadName" (
    "mindId" INTEGER NOT NULL,
    "key" BIGINT NOT NULL,
    "threadId" TEXT NOT NULL,

    PRIMARY KEY ("mindId", "key")
);

CREATE INDEX "ThreadName_mindId_threadId_idx" ON "ThreadName"("mindId", "threadId");

CREATE TABLE "ThreadCount" (
    "mindId" INTEGER NOT NULL,
    "repository" TEXT NOT NULL,
    "unfinished" BOOLEAN NOT NULL,
    "count" INTEGER NOT NULL,

    PRIMARY KEY ("mindId", "repository", "unfinished")
);

INSERT INTO "ThreadCount" ("mindId", "repository", "unfinished", "count")
SELECT "mindId", '', false, COUNT(*) FROM "Thread" WHERE "position" > 0 GROUP BY "mindId";

-- Triggers keep the counts, so that importing and deleting threads cannot forget to.
CREATE TRIGGER "Thread_counted_on_insert" AFTER INSERT ON "Thread"
BEGIN
    INSERT INTO "ThreadCount" ("mindId", "repository", "unfinished", "count")
    SELECT NEW."mindId", COALESCE(NEW."repository", ''), NEW."unfinished", 1 WHERE NEW."position" > 0
    ON CONFLICT ("mindId", "repository", "unfinished") DO UPDATE SET "count" = "ThreadCount"."count" + 1;
END;

CREATE TRIGGER "Thread_counted_on_delete" AFTER DELETE ON "Thread"
BEGIN
    UPDATE "ThreadCount" SET "count" = "count" - 1
    WHERE "mindId" = OLD."mindId" AND "repository" = COALESCE(OLD."repository", '') AND "unfinished" = OLD."unfinished"
        AND OLD."position" > 0;
    DELETE FROM "ThreadCount"
    WHERE "mindId" = OLD."mindId" AND "repository" = COALESCE(OLD."repository", '') AND "unfinished" = OLD."unfinished"
        AND "count" = 0;
END;

CREATE TRIGGER "Thread_counted_on_update" AFTER UPDATE ON "Thread"
WHEN (OLD."position" = 0 OR OLD."unfinished" <> NEW."unfinished" OR OLD."repository" IS DISTINCT FROM NEW."repository")
BEGIN
    UPDATE "ThreadCount" SET "count" = "count" - 1
    WHERE "mindId" = OLD."mindId" AND "repository" = COALESCE(OLD."repository", '') AND "unfinished" = OLD."unfinished"
        AND OLD."position" > 0;
    DELETE FROM "ThreadCount"
    WHERE "mindId" = OLD."mindId" AND "repository" = COALESCE(OLD."repository", '') AND "unfinished" = OLD."unfinished"
        AND "count" = 0;
    INSERT INTO "ThreadCount" ("mindId", "repository", "unfinished", "count")
    SELECT NEW."mindId", COALESCE(NEW."repository", ''), NEW."unfinished", 1 WHERE NEW."position" > 0
    ON CONFLICT ("mindId", "repository", "unfinished") DO UPDATE SET "count" = "ThreadCount"."count" + 1;
END;
