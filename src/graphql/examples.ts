/**
 * GraphiQL's opening tabs. Each runs as it is, in any order, with an agent's or an operator's key.
 * The lines are short, as its editor does not wrap them.
 */
export const EXAMPLES = [
  `# Welcome. Press the play button.
#
# This page shares the console's sign-in.
# The bar above says who you are.

query Overview {
  viewer { mind role cursor }
  worklogs(first: 10) {
    nodes {
      taskId status entryCount
      lastEntry { kind content }
    }
  }
}
`,
  `# An agent pushes an entry at every milestone.
# The first one creates the worklog.

mutation Push {
  pushEntry(input: {
    taskId: "brand-check"
    kind: PROGRESS
    agent: "scout"
    content: "The three domains are free."
  }) {
    entry { number hash createdAt }
    worklog { entryCount briefing }
  }
}
`,
  `# Every change, live. Leave this running,
# and run Push in a second browser tab.

subscription Live {
  activity {
    cursor type actor taskId threadId outcome
    entry { kind content }
  }
}
`,
  `# The agent declares what is next, and the
# user's "proceed with next" binds to that.

mutation Continue {
  recordReply(input: {
    threadId: "chat-1"
    reply: "Now the social sweep for acerfit."
  }) {
    ledger { nextAction }
  }
  beginTurn(input: {
    threadId: "chat-1"
    message: "كمّل التالي"
  }) {
    resolution { outcome nextAction context }
  }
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
