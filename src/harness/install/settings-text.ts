// Reading and editing JSON settings that belong to another program.
import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  type JSONPath,
  modify,
  type ParseError,
  parse,
  parseTree,
  printParseErrorCode,
  stripComments,
} from 'jsonc-parser';
import { type Fields, isFields } from '../../client/harness-input.ts';

export function parseSettings(
  text: string,
  {
    allowsComments,
    allowsTrailingCommas = false,
  }: { allowsComments: boolean; allowsTrailingCommas?: boolean },
): Fields {
  const errors: ParseError[] = [];
  const settings: unknown = parse(text, errors, {
    allowEmptyContent: true,
    allowTrailingComma: allowsTrailingCommas,
    disallowComments: !allowsComments,
  });
  const [first] = errors;
  if (first) {
    const line = text.slice(0, first.offset).split('\n').length;
    throw new Error(`Line ${line} is not valid JSON (${printParseErrorCode(first.error)}).`);
  }
  if (settings !== undefined && !isFields(settings)) throw new Error('It holds no JSON object.');
  return settings ?? {};
}

/** Changes one value in the text and nothing else, so comments, order and spacing stay as they are. */
export function withValue(text: string, path: JSONPath, value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol: '\n' };
  // With comments, insert first: a new last key would separate the old one from its trailing comment.
  const getInsertionIndex = (keys: string[]) => (stripComments(text) === text ? keys.length : 0);
  return applyEdits(text, modify(text, path, value, { formattingOptions, getInsertionIndex }));
}

/** Removes a value, with each list or object that holds nothing else. `modify` would take nearby comments with it. */
export function withoutValue(text: string, path: JSONPath): string {
  const root = parseTree(text);
  const value = root && findNodeAtLocation(root, path);
  const node = value?.parent?.type === 'property' ? value.parent : value;
  const siblings = node?.parent?.children;
  if (!node || !siblings) return text;
  if (siblings.length === 1 && path.length > 1) return withoutValue(text, path.slice(0, -1));

  // The white space before it goes too, unless that ends a line comment.
  const before = text.slice(0, node.offset).trimEnd();
  const offset = before.slice(before.lastIndexOf('\n') + 1).includes('//') ? node.offset : before.length;
  const edits = [{ offset, length: node.offset + node.length - offset, content: '' }];
  const beforeComma = node === siblings.at(-1) ? siblings.at(-2) : node;
  if (beforeComma) {
    const scanner = createScanner(text, true);
    scanner.setPosition(beforeComma.offset + beforeComma.length);
    scanner.scan();
    edits.push({ offset: scanner.getTokenOffset(), length: 1, content: '' });
  }
  return applyEdits(text, edits);
}
