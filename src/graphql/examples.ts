/**
 * GraphiQL's opening tabs. Each runs as it is, in any order, with an agent's or an operator's key.
 * The lines are short, as its editor does not wrap them.
 */
export const EXAMPLES = [
  `# Welcome. Press the play button.
# The bar above says who you are.

query Overview {
  viewer { mind role }
  threads(first: 10) {
    nodes { title state stopReason }
  }
  worklogs(first: 10) {
    nodes { taskId status claim { agent } }
  }
}
`,
  `# Every change, live. Leave this running,
# run the other tabs, and come back.

subscription Live {
  activity {
    type taskId threadId
    detail {
      ... on EntryAdded { entry { content } }
      ... on ThreadChanged { state }
      ... on TurnResolved { outcome }
    }
  }
}
`,
  `# An entry at every milestone. The first
# creates the worklog. Any free agent can
# take it from the queue, with a briefing.

mutation Push {
  pushEntry(input: {
    taskId: "brand-check"
    content: "The three domains are free."
  }) { entry { number hash } }
  claimNextWorklog(input: { agent: "scout" }) {
    worklog { taskId briefing }
  }
}
`,
  `# The agent declares what is next, and the
# user's "proceed with next" binds to that.

mutation Continue {
  recordReply(input: {
    threadId: "chat-1"
    reply: "Now the social sweep for acerfit."
  }) { ledger { nextAction } }
  beginTurn(input: {
    threadId: "chat-1"
    message: "كمّل التالي"
  }) { resolution { outcome context } }
}
`,
  `# With nothing declared, a go-ahead can only
# produce a question. This changes nothing.

query Clarify {
  resolveContinuation(
    threadId: "chat-2"
    message: "ok go on"
  ) {
    outcome question toolsAllowed
  }
}
`,
  `# A git write always waits for a person.
# Its card appears in the console at /.

mutation Gate {
  authorizeToolCall(input: {
    threadId: "chat-1"
    tool: "Bash"
    command: "npm test && git push"
  }) {
    verdict reason
    approval { id status expiresAt }
  }
}
`,
];
