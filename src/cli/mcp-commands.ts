import type { Command } from 'commander';

export function addCommands(program: Command): void {
  program
    .command('mcp')
    .description('serve the MCP tools on stdio, for the server at WORKLOG_URL with WORKLOG_KEY')
    .action(async () => {
      const { bridgeStdio } = await import('../mcp/stdio.ts');
      bridgeStdio();
    });
}
