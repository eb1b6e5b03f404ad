-- An event keeps the status that its subject had just after it.
ALTER TABLE "Event" ADD COLUMN "status" TEXT COLLATE "C";

UPDATE "Event" SET "status" = replace(substr("reason", 17), '.', '')
WHERE "type" = 'APPROVAL_CHANGED' AND "reason" LIKE 'The card became %';

UPDATE "Event" SET "status" = 'ACTIVE' WHERE "type" IN ('WORKLOG_CREATED', 'WORKLOG_REOPENED');

-- Only a worklog's latest close left a trace of how it ended.
UPDATE "Event" SET "status" = (
    SELECT w."status" FROM "Worklog" w
    WHERE w."mindId" = "Event"."mindId" AND w."id" = "Event"."worklogId" AND w."closedAt" = "Event"."at"
) WHERE "type" = 'WORKLOG_CLOSED';

-- A task's or a thread's events are one index range for each type.
DROP INDEX "Event_mindId_taskId_position_idx";
DROP INDEX "Event_mindId_threadId_position_idx";
CREATE INDEX "Event_task_idx" ON "Event"("mindId", "taskId", "type", "position") WHERE ("taskId" IS NOT NULL);
CREATE INDEX "Event_thread_idx" ON "Event"("mindId", "threadId", "type", "position") WHERE ("threadId" IS NOT NULL);

CREATE INDEX "AgentTask_mindId_id_idx" ON "AgentTask"("mindId", "id");
