import { Refusal } from '../util/refusal.ts';
import { functionAdvice, variableAdvice } from './advice.ts';
import type { Call, Clause, Expression, Loop } from './expression.ts';
import { BOOL, DYN, SIGNATURES, TYPE_NAMES, UNKNOWN, type, type Type } from './signatures.ts';
import { apply, truncate, unify } from './unify.ts';
import { Fault, typeOf } from './value.ts';

// cel-js's own checker refuses queries that the provider takes, and passes ones that it does not.

type Scope = ReadonlyMap<string, Type>;

/** Declared as Any, which acts as dyn but cannot be the range of a macro. */
const OBJECT = type('dyn');

const GLOBALS: Scope = new Map([
  ['object', OBJECT],
  ...[...TYPE_NAMES.keys()].map((name) => [name, type('type')] as const),
]);

/** Applies the provider's rules for types. Throws a Refusal. */
export function checkClauses(clauses: readonly Clause[]): void {
  for (const { expression } of clauses) {
    const { name } = infer(expression, GLOBALS);
    // `&&` gives a bool whatever its operands turn out to be.
    if (name === 'bool' || (isOpen(name) && clauses.length > 1)) continue;
    throw new Refusal(
      expression.offset,
      isOpen(name)
        ? 'the result is not known to be a bool, so the provider would never be ready; compare it, as in (...) == true'
        : `the result is of type ${name}, not bool; compare it with a value`,
    );
  }
}

function isOpen(name: string): boolean {
  return name === 'dyn' || name === 'unknown';
}

function infer(node: Expression, scope: Scope): Type {
  const common = (nodes: readonly Expression[]): Type =>
    truncate(nodes.map((item) => infer(item, scope)).reduce((a, b) => unify(a, b) ?? DYN, UNKNOWN));

  switch (node.kind) {
    case 'literal':
      return node.value instanceof Fault ? DYN : type(typeOf(node.value));
    case 'variable':
      return (node.isGlobal ? GLOBALS : scope).get(node.name) ?? refuse(node, variableAdvice(node.name));
    case 'select':
    case 'has': {
      const { name, parameters } = infer(node.target, scope);
      if (name !== 'map' && !isOpen(name))
        refuse(node, `a value of type ${name} has no fields; remove .${node.field}`);
      return node.kind === 'has' ? BOOL : (parameters[1] ?? DYN);
    }
    case 'list':
      return type('list', common(node.items));
    case 'map':
      return type(
        'map',
        common(node.entries.map(([key]) => key)),
        common(node.entries.map(([, value]) => value)),
      );
    case 'call':
      return inferCall(node, scope);
    case 'loop':
      return inferLoop(node, scope);
  }
}

function inferCall(node: Call, scope: Scope): Type {
  if (node.name === '&&' || node.name === '||') {
    for (const operand of node.args) requireBool(operand, scope);
    return BOOL;
  }
  const signatures =
    SIGNATURES.get(node.name) ?? refuse(node, functionAdvice(node.name, [...SIGNATURES.keys()]));
  const args = node.args.map((arg) => infer(arg, scope));
  const [result, ...others] = signatures.flatMap((signature) => apply(signature, args) ?? []);
  if (!result) {
    const types = args.map(({ name }) => name).join(', ');
    refuse(
      node,
      `${node.name} does not apply to (${types}); check the operands, or convert one with int(), double() or string()`,
    );
  }
  return others.every(({ name }) => name === result.name && name !== 'unknown') ? result : DYN;
}

function inferLoop(node: Loop, scope: Scope): Type {
  const range = infer(node.range, scope);
  if (range === OBJECT) refuse(node, `${node.macro}() cannot range over object itself; write dyn(object)`);
  const { name, parameters } = range;
  if (name !== 'list' && name !== 'map' && !isOpen(name)) {
    refuse(node, `${node.macro}() cannot range over a value of type ${name}; give it a list or a map`);
  }
  const inner = new Map(scope).set(node.variable, parameters[0] ?? DYN);
  requireBool(node.test, inner);
  return node.macro === 'map' || node.macro === 'filter' ? type('list', infer(node.result, inner)) : BOOL;
}

function requireBool(node: Expression, scope: Scope): void {
  const found = infer(node, scope);
  if (!unify(found, BOOL)) refuse(node, `this is of type ${found.name}, not bool; compare it with a value`);
}

function refuse(node: Expression, message: string): never {
  throw new Refusal(node.offset, message);
}
