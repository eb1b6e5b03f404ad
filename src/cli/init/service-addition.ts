// The service that keeps the person's own server running, as one of `init`'s additions.
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { messageOf } from '../../client/errors.ts';
import { oneLine } from '../../domain/text.ts';
import { serverFiles, stopServer } from '../../harness/background-server.ts';
import type { Addition } from '../../harness/install/installer.ts';
import { editFile } from '../../harness/install/settings-file.ts';
import type { Environment } from '../../harness/local-state.ts';
import { controlService, SERVICES, type ServiceName, serviceText } from './service.ts';

export function serviceAddition(name: ServiceName, url: string, env: Environment): Addition {
  const path = SERVICES[name].path(env);
  const edit = () => serviceText(name, env);
  // It fails for a service that is not loaded, which is the state that we want.
  const release = () => controlService(name, 'disable', env).catch(() => {});
  return {
    what: `${SERVICES[name].title} for the server`,
    path,
    async state() {
      if (!existsSync(path)) return 'missing';
      return (await editFile(path, edit, { dryRun: true })) ? 'differs' : 'current';
    },
    async add() {
      if (existsSync(path)) await release();
      await stopServer(url, env);
      mkdirSync(serverFiles(env).folder, { recursive: true, mode: 0o700 });
      await editFile(path, edit);
      await controlService(name, 'enable', env).catch((cause) => {
        // Containers and some SSH sessions have the program, but no service manager for the user.
        rmSync(path);
        const remedy = 'Run `worklog init --yes` to have hooks start the server.';
        throw new Error(`The service was not set up. ${oneLine(messageOf(cause))}\n${remedy}`, { cause });
      });
    },
    text: edit,
    release,
    remove: () => editFile(path, () => ''),
  };
}
