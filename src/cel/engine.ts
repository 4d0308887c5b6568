import { Environment, EvaluationError, TypeError as CheckError, parse } from '@marcbachmann/cel-js';
import type { ASTNode, TypeDeclaration as Type } from '@marcbachmann/cel-js';
import { RE2JSException } from 're2js';
import { TextProblem } from '../util/text-problem.ts';
import { typeAdvice, variableAdvice } from './advice.ts';
import { COSTS, type Budget } from './budget.ts';
import { excerpt } from './parse.ts';

/** cel-js lacks some of the provider's overloads for these types, such as int(timestamp). */
const INCOMPLETE_TYPES = /protobuf|uint|bytes/;
const OPTIONS = { homogeneousAggregateLiterals: false, limits: { maxDepth: 512, maxListElements: Infinity } };

/** An error that the provider would meet too. */
export class ClauseError extends Error {}

/** Sets cel-js up for the translated clauses of one query. Its README's "Custom macros" explains the hooks. */
export function engineFor(text: string, budget: Budget): Environment {
  const engine = new Environment(OPTIONS)
    .registerVariable('object', 'dyn')
    .registerVariable('__object__', 'dyn')
    .registerFunction('hasField(list): bool', ([key, map]: unknown[]) => map instanceof Map && map.has(key))
    .registerFunction('mapOf(list): map', (entries: [unknown, unknown][]) => new Map(entries))
    .registerFunction('matches(string, string): bool', budget.matches.bind(budget))
    // With any operator of its own, an engine's cache of operand types is freed with it.
    .registerOperator('bytes < bytes', (a: Uint8Array, b: Uint8Array) => Buffer.compare(a, b) < 0);
  for (const [use, cost] of Object.entries(COSTS)) {
    const macro = ({ args: [node, start, end] }: { args: [ASTNode, ASTNode, ASTNode] }): object => ({
      typeCheck: (checker: { check(node: ASTNode, scope: unknown): Type }, _: unknown, scope: unknown) =>
        typeOf(node, use, Number(start.args), (each) => checker.check(each, scope)),
      evaluate(evaluator: { run(node: ASTNode, scope: unknown): unknown }, _: unknown, scope: unknown) {
        budget.spend(1);
        try {
          const value = evaluator.run(node, scope);
          budget.spend(cost(value));
          if (use !== 'test' || typeof value === 'boolean') return value;
          throw new EvaluationError({ code: 'not_a_bool' });
        } catch (error) {
          if (error instanceof ClauseError) throw error;
          budget.spend(200); // An error is slow to make.
          throw describe(error, excerpt(text.slice(Number(start.args), Number(end.args)))) ?? budget.stop();
        }
      },
    });
    engine.registerFunction(`${use}(ast, ast, ast): dyn`, macro);
  }
  return engine;
}

/** cel-js's messages quote values from the resource, so only their codes are passed on. */
function describe(error: unknown, part: string): Error | undefined {
  if (error instanceof RE2JSException) return new ClauseError(`${part}: the pattern is not valid RE2`);
  if (!(error instanceof EvaluationError)) return undefined;
  if (error.code.endsWith('overload') && INCOMPLETE_TYPES.test(error.summary)) return undefined;
  const isAbsent = error.code === 'no_such_key' || error.code === 'index_out_of_bounds';
  return new ClauseError(part + (isAbsent ? ' is not set' : `: ${error.code.replaceAll('_', ' ')}`));
}

function typeOf(node: ASTNode, use: string, at: number, check: (node: ASTNode) => Type): Type {
  const like = (sample: string): Type => check(parse(sample).ast);
  try {
    // cel-js lets `1 < 2.0` pass, and the provider does not.
    if (node.op === '<' || node.op === '<=' || node.op === '>' || node.op === '>=') {
      const types = node.args.map((side) => check(side).name);
      if (types[0] !== types[1] && !types.includes('dyn'))
        throw new TextProblem(at, typeAdvice(`cannot order ${types.join(' and ')}`));
    }
    const type = check(node);
    // cel-js is too strict with null, takes duration + timestamp for a duration, and never frees a list's type.
    if (type.name === 'null' || (node.op === '+' && /Duration$/.test(type.name))) return like('dyn(0)');
    if (use !== 'test' || type.isDynOrBool()) return type.kind === 'list' ? like('[dyn(0)]') : type;
    throw new TextProblem(at, `the result is of type ${type.type}, not bool; compare it with a value`);
  } catch (error) {
    if (error instanceof CheckError && node.op === 'id') throw new TextProblem(at, variableAdvice(node.args));
    if (!(error instanceof CheckError) || INCOMPLETE_TYPES.test(error.summary)) throw error;
    throw new TextProblem(at, typeAdvice(error.summary));
  }
}
