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
    nodes { taskId claim { agent } }
  }
}
`,
  `# Every change, live. Start this, run
# the other tabs, and come back.

subscription Live {
  activity {
    type taskId threadId
    detail {
      ... on EntryAdded {
        entry { content }
      }
      ... on ThreadChanged { state }
      ... on TurnResolved { outcome }
    }
  }
}
`,
  `# Queue a task, log a milestone, and
# hand it to the next free agent.

mutation Push {
  createWorklog(input: {
    taskId: "brand", labels: ["demo"]
  }) { worklog { status } }
  pushEntry(input: {
    taskId: "brand"
    content: "Three domains are free."
  }) { entry { number hash } }
  claimNextWorklog(input: {
    agent: "scout", labels: ["demo"]
  }) { worklog { briefing } }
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
