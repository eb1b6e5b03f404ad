import type { Event } from '../../domain/activity/event.ts';
import type { Approval } from '../../domain/gate/approval.ts';
import type { YoloWindow } from '../../domain/gate/thread-gate.ts';
import type { Ledger } from '../../domain/ledger/ledger.ts';
import type { Notice } from '../../domain/ledger/thread.ts';
import type { ListedEntry, Worklog } from '../../domain/worklog/worklog.ts';
import { builder } from './builder.ts';
import { connectionOf, countedConnectionOf } from './connection.ts';

// The types that point at each other. Each gets its fields in its own subject's file.

export const WorklogType = builder.objectRef<Worklog>('Worklog');
export const EntryType = builder.objectRef<ListedEntry>('Entry');
export const LedgerType = builder.objectRef<Ledger>('Ledger');
export const ApprovalType = builder.objectRef<Approval>('Approval');
export const YoloWindowType = builder.objectRef<YoloWindow>('YoloWindow');
export const NoticeType = builder.objectRef<Notice>('Notice');
export const EventType = builder.objectRef<Event>('Event');

export const WorklogConnection = countedConnectionOf(WorklogType);
export const EntryConnection = countedConnectionOf(EntryType);
export const LedgerConnection = connectionOf(LedgerType);
export const ApprovalConnection = countedConnectionOf(ApprovalType);
export const EventConnection = connectionOf(EventType);
