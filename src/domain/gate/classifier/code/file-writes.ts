import type { Inspection } from '../inspection.ts';
import { wordList } from '../word-list.ts';
import { argumentsOf } from './call-arguments.ts';
import { isSymbol, type Token } from './tokenize.ts';

const CHANGES_FIRST_PATH = wordList(`rmtree remove unlink rmdir rename move chmod rm rm_rf rmSync unlinkSync
  rmdirSync renameSync chmodSync writeFile writeFileSync appendFile appendFileSync file_put_contents`);
const CHANGES_SECOND_PATH = wordList(`copy copy2 copyfile copytree copyFile copyFileSync cp cpSync move rename
  renameSync symlink symlinkSync`);
const CHANGES_RECEIVER = wordList('unlink rmdir rename chmod touch write_text write_bytes');
const RECEIVER_TOKENS = 8;

/** Notes the paths that the call at `index` changes, if it is a file function. */
export function inspectFileWrite(tokens: Token[], index: number, line: Inspection): void {
  const name = tokens[index]?.text ?? '';
  if (name === 'open') {
    const [path = '', mode = ''] = argumentsOf(tokens, index);
    if (/^(?:[wax]|r\+)/.test(mode)) line.writesFile(path);
  }
  if (CHANGES_FIRST_PATH.has(name)) line.writesFile(argumentsOf(tokens, index)[0] ?? '');
  if (CHANGES_SECOND_PATH.has(name)) line.writesFile(argumentsOf(tokens, index)[1] ?? '');
  // As in (Path('.git') / 'HEAD').unlink(), the path may come before the method.
  if (CHANGES_RECEIVER.has(name) && isSymbol(tokens[index - 2], ')')) {
    const receiver = tokens.slice(Math.max(0, index - RECEIVER_TOKENS), index);
    for (const { type, text } of receiver) if (type === 'string') line.writesFile(text);
  }
}
