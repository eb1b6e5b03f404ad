import { type Command, Option } from 'commander';
import { count } from './argument-parsers.ts';

export function addCommands(program: Command): void {
  program
    .command('init')
    .description('set up a server, a key, and hooks and MCP for each harness on this machine')
    .option('-y, --yes', 'go ahead without asking')
    .addOption(new Option('--undo', 'remove what init added').conflicts(['url', 'key', 'port', 'service']))
    .addOption(new Option('--url <url>', "join a team's server").conflicts(['port', 'service']))
    .option('--key <key>', 'the agent key to use (default with --url: WORKLOG_KEY)')
    .option('--port <port>', "the server's port (default: WORKLOG_PORT, else 4000 or a free one)", count)
    .option('--service', 'run the server as a systemd user unit or a launchd agent')
    .action(async (options) => (await import('./init/init.ts'))[options.undo ? 'undo' : 'init'](options));

  program
    .command('open')
    .description('print a short-lived link that signs you in to the console as an operator')
    .option('--mind <name>', 'the mind to sign in to (default: "default")')
    .action(async (options) => (await import('./init/own-server.ts')).open(options));

  program
    .command('stop')
    .description('stop the server that init set up')
    .action(async () => (await import('./init/own-server.ts')).stop());
}
