import { parse, type ASTNode } from '@marcbachmann/cel-js';
import { Refusal } from '../util/refusal.ts';
import { OPTIONAL } from './advice.ts';
import { MACROS, type Expression } from './expression.ts';
import { excerpt, imbalance, tokenAt, type Source } from './source.ts';
import type { Outcome } from './value.ts';

/** The provider's parser stops at 250, and it gets the query inside a condition of ours. */
export const MAX_DEPTH = 240;
export const TOO_DEEP = `the query nests deeper than the limit of ${MAX_DEPTH}; flatten it`;

const PROTOBUF_TYPE = /^google\.protobuf\.(\w+)$/;

type Relation = Extract<ASTNode, { op: '<' | '<=' | '>' | '>=' | 'in' }>;
const RELATIONS = new Set(['<', '<=', '>', '>=', 'in']);

export function operands(node: ASTNode, operator: '&&' | '||'): ASTNode[] {
  return node.op === operator ? node.args.flatMap((side) => operands(side, operator)) : [node];
}

export function textOf(source: Source, node: ASTNode): string {
  let end = node.end;
  for (const offset of source.literals.keys()) {
    if (offset === node.end - 1) end = offset + tokenAt(source, offset).length;
  }
  return excerpt(source, node.start, end);
}

/** Turns cel-js's tree into the one that the provider's parser would build. */
export function convert(source: Source, node: ASTNode, depth: number): Expression {
  const offset = node.pos;
  if (depth > MAX_DEPTH) throw new Refusal(offset, TOO_DEEP);
  const child = (inner: ASTNode): Expression => convert(source, inner, depth + 1);
  const literal = (value: Outcome): Expression => ({ kind: 'literal', offset, value });
  let written: string | undefined;
  const text = (): string => (written ??= textOf(source, node));
  const call = (name: string, args: Expression[]): Expression => ({ kind: 'call', offset, name, args, text });

  switch (node.op) {
    case 'value':
      return literal(valueOf(source, node));
    case 'id':
      return { kind: 'variable', offset, name: node.args, isGlobal: source.outline[offset - 1] === '.' };
    case '.': {
      const field = source.text.slice(offset, node.end).replaceAll('`', '');
      const typeName = PROTOBUF_TYPE.exec(source.text.slice(node.start, node.end))?.[1];
      if (typeName) return literal({ kind: 'type', name: typeName.toLowerCase() });
      return { kind: 'select', offset, target: child(node.args[0]), field, text };
    }
    case 'list':
      return { kind: 'list', offset, items: node.args.map(child) };
    case 'map': {
      const message = source.literals.get(offset);
      if (message !== undefined) return literal(message);
      return { kind: 'map', offset, entries: node.args.map(([key, value]) => [child(key), child(value)]) };
    }
    case 'call': {
      const args = node.args[1].map(child);
      if (node.args[0] !== 'has') return call(node.args[0], args);
      if (args.length === 1 && args[0]?.kind === 'select') return { ...args[0], kind: 'has' };
      throw new Refusal(
        offset,
        'has() takes one field, as in has(object.status); for a key, write "key" in map',
      );
    }
    case 'rcall': {
      const [name, receiver, rest] = node.args;
      const [range, args] = [child(receiver), rest.map(child)];
      return loop(name, range, args) ?? call(`.${name}`, [range, ...args]);
    }
    case '-_':
      // The smallest int has no positive twin to negate.
      if (node.args.op === 'value' && node.args.args === 2n ** 63n) return literal(-(2n ** 63n));
      return call('-', [child(node.args)]);
    case '!_':
      // The provider drops `!!`, so `!!object.ready` is no more a bool than `object.ready`.
      if (node.args.op === '!_' && imbalance(source, offset, node.args.pos).opens === 0)
        return child(node.args.args);
      return call('!', [child(node.args)]);
    case '&&':
    case '||':
      return call(node.op, operands(node, node.op).map(child));
    case '==':
    case '!=': {
      // cel-js binds `<` and `in` tighter than `==`. In CEL they are one level, read from the left.
      const [left, right] = node.args;
      const compare = (side: ASTNode, level: number): Expression => {
        if (level > MAX_DEPTH) throw new Refusal(offset, TOO_DEEP);
        const operand = (inner: ASTNode): Expression => convert(source, inner, level + 1);
        if (!isRelation(side) || isParenthesized(source, left, side))
          return call(node.op, [operand(left), operand(side)]);
        return call(side.op, [compare(side.args[0], level + 1), operand(side.args[1])]);
      };
      return compare(right, depth);
    }
    case '.?':
    case '[?]':
      throw new Refusal(offset, OPTIONAL);
    default:
      return call(node.op, node.args.map(child));
  }
}

function valueOf(source: Source, { pos, start, end, args }: Extract<ASTNode, { op: 'value' }>): Outcome {
  if (typeof args === 'bigint' && args >= 2n ** 63n) {
    throw new Refusal(pos, 'this number does not fit an int; write it as a double');
  }
  if (args instanceof Uint8Array) {
    // cel-js keeps one byte of each character, where CEL means its UTF-8.
    const { ast } = parse(Buffer.from(source.text.slice(start, end)).toString('latin1'));
    if (ast.op === 'value') return ast.args;
  }
  return source.literals.get(pos) ?? args;
}

function loop(name: string, range: Expression, args: readonly Expression[]): Expression | undefined {
  const macro = MACROS.find((known) => known === name);
  const [variable, first, second] = args;
  if (!macro || variable?.kind !== 'variable' || !first || args.length > (macro === 'map' ? 3 : 2))
    return undefined;
  const { offset } = range;
  const always: Expression = { kind: 'literal', offset, value: true };
  const [test, result] = macro === 'map' && !second ? [always, first] : [first, second ?? variable];
  return { kind: 'loop', offset, macro, range, variable: variable.name, test, result };
}

function isRelation(node: ASTNode): node is Relation {
  return RELATIONS.has(node.op);
}

/** Whether a parenthesis that opens after `before` is still open at the relation's operator. */
function isParenthesized(source: Source, before: ASTNode, relation: Relation): boolean {
  const end = relation.args[0].end;
  const operator = end + source.outline.slice(end).search(/[<>i]/);
  return imbalance(source, before.end, operator).opens > 0;
}
