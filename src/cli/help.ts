import { type Command, Help } from 'commander';

/** The commands of `worklog --help`, by who needs them, in this order. */
const GROUPS = {
  'Setting up:': 'init backfill doctor open pause unpause stop hook',
  'Working with coding agents:':
    'status approve reject continue dismiss undo why show search tail questions answer send approvals threads run yolo policy',
  'For scripts and agents:': 'push close list briefing queue next claim release mcp',
  'Running a server:': 'serve key webhook backup export import prune vacuum verify',
};

export function groupHelp(program: Command): void {
  const groups = Object.entries(GROUPS).map(([heading, names]) => ({ heading, names: names.split(' ') }));
  for (const command of program.commands) {
    const group = groups.find(({ names }) => names.includes(command.name()));
    if (group) command.helpGroup(group.heading);
  }
  const order = groups.flatMap(({ names }) => names);
  const rank = (name: string) => (order.includes(name) ? order.indexOf(name) : order.length);
  const sorted = <Item extends { name(): string }>(items: Item[]) =>
    items.toSorted((a, b) => rank(a.name()) - rank(b.name()));
  program
    .commandsGroup('Help:')
    .helpCommand(true)
    .configureHelp({
      // Each command's own help has its arguments. Here they would leave the descriptions no room.
      subcommandTerm: (command) => command.name(),
      groupItems: (all, visible, groupOf) => new Help().groupItems(sorted(all), sorted(visible), groupOf),
    });
}
