/** GraphiQL's opening tabs. Each runs as it is, in any order, with an agent's or an operator's key. */
export const EXAMPLES = [
  `# Welcome to Worklog Ledger. Press the play button.
#
# The link that the first start printed signs you in. Otherwise put this under Headers:
#   { "Authorization": "Bearer <key>" }
# "worklog key create --mind default --role operator" makes a key.

query Overview {
  viewer { mind role cursor }
  worklogs(first: 10) {
    nodes { taskId status entryCount lastEntry { kind content } }
  }
}
`,
  `# An agent pushes an entry at every milestone. The first one creates the worklog.

mutation Push {
  pushEntry(input: {
    taskId: "brand-check"
    kind: PROGRESS
    agent: "scout"
    content: "The domains are free for potensfit, acerfit and voimfit."
  }) {
    entry { number hash createdAt }
    worklog { entryCount briefing }
  }
}
`,
  `# Every change, live. Leave this running, and run Push in a second browser tab.

subscription Live {
  activity {
    cursor type actor taskId threadId outcome
    entry { kind content }
  }
}
`,
  `# The agent declares what is next. "continue" then binds to that, whatever became of the transcript.

mutation Continue {
  recordReply(input: {
    threadId: "chat-1"
    reply: "The domains are free. Now the social sweep for potensfit, acerfit, voimfit."
  }) {
    ledger { nextAction }
  }
  beginTurn(input: { threadId: "chat-1", message: "كمّل التالي" }) {
    resolution { outcome nextAction context }
  }
}
`,
  `# With nothing declared, a go-ahead can only produce a question. This query changes nothing.

query Clarify {
  resolveContinuation(threadId: "chat-2", message: "ok go on") {
    outcome question toolsAllowed
  }
}
`,
  `# A git write always waits for a person. Its card appears in the console at /.

mutation Gate {
  authorizeToolCall(input: { threadId: "chat-1", tool: "Bash", command: "npm test && git push" }) {
    verdict reason
    approval { id status expiresAt }
  }
}
`,
];
