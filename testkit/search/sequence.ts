// Draws a sequence of actions from a seed, and plays it.
import fc from 'fast-check';
import { underTest } from '../model/index.ts';
import type { Release } from '../model/release-build.ts';
import { ACTIONS, USUAL_ACTIONS } from './actions/index.ts';
import { Finding } from './finding.ts';
import { Forecast } from './forecast.ts';
import { NOT_NOW, Random } from './random.ts';
import type { Run } from './run.ts';
import { start, STARTS } from './starts.ts';
import { trace } from './trace.ts';

export interface Sequence {
  start: string;
  /** The release that installed the start, if one did. It is upgraded on the way. */
  release?: Release;
  /** `turns` is how many reconciles follow the action, and undefined lets everything come to rest. */
  steps: { action: string; seed: number; turns?: number }[];
}

export interface Outcome {
  /** What was done, in words. */
  story: { did: string; effects: string[] }[];
  finding?: Finding;
  hadConflict: boolean;
  counts: Run['counts'] & Run['keys']['counts'] & { actions: number };
}

export function sequences(actions = Object.keys(USUAL_ACTIONS)): fc.Arbitrary<Sequence> {
  const step = fc.record({
    action: fc.noShrink(
      fc.constantFrom(...actions.flatMap((name) => Array(ACTIONS[name].weight).fill(name))),
    ),
    seed: fc.noShrink(fc.nat()),
    turns: fc.constantFrom(undefined, undefined, undefined, undefined, 0, 0, 2, 5, 12, 30),
  });
  return fc.record({
    start: fc.constantFrom(...Object.keys(STARTS)),
    release: fc.constantFrom(...Array(6).fill(undefined), 'v0.2.0', 'v0.1.0'),
    steps: fc.array(step, { minLength: 1, maxLength: 12, size: 'max' }),
  });
}

/** Under another timing than the drawn one, the next action mostly comes while the last is still taking its course. */
const HURRIED_TURNS = [0, 0, 0, 1, 2, 3, 5, 8, 12, 20, 30, 50, undefined];

/** Timing 0 is the sequence as it was drawn. Any other plays the same actions with other pauses, and other orders of reconciles. */
export async function play(sequence: Sequence, timing = 0, traced = false): Promise<Outcome> {
  const { release } = sequence;
  const run = await start(sequence.start, release);
  run.scheduler.timing = timing;
  const story: Outcome['story'] = [];
  const begin = (did: string) => story[story.push({ did, effects: [] }) - 1];
  begin(`start with ${sequence.start}${release ? `, installed by ${release}` : ''}`);
  if (traced) trace(run.world, (line) => story.at(-1)!.effects.push(line));
  let actions = 0;
  let atRest = true;
  const upgrade = async () => {
    if (!release || run.version === underTest) return;
    begin('upgrade the function and the Compositions');
    await run.upgrade();
    atRest = false;
  };
  const outcome = (finding?: Finding) => ({
    story,
    finding,
    hadConflict: run.hadConflict,
    counts: { actions, ...run.counts, ...run.keys.counts },
  });

  try {
    for (const { action, seed, turns: drawn } of sequence.steps) {
      const turns = timing === 0 ? drawn : new Random(seed + timing).pick(HURRIED_TURNS);
      const random = new Random(seed);
      if (!ACTIONS[action].beforeUpgrade) await upgrade();
      const step = begin(action);
      const canBePlanned = timing === 0 && atRest && turns === undefined && !ACTIONS[action].leavesFiles;
      const forecast = canBePlanned ? Forecast.begin(run, seed) : undefined;
      const said = await attempt(() => ACTIONS[action].play(run, random));
      if (!said) {
        story.pop();
        continue;
      }
      step.did = `${said} (then ${turns === undefined ? 'rest' : `${turns} turns`})`;
      actions++;
      run.world.now += 1000;
      if (forecast?.applies) await forecast.check(random);
      else await (turns === undefined ? run.rest(random) : run.scheduler.run(random, turns));
      atRest = turns === undefined;
    }
    await upgrade();
    begin('end every outage, typo and pause, and wait');
    await run.finish(new Random(1));
    return outcome();
  } catch (error) {
    const finding = error instanceof Finding ? error : new Finding('exception', (error as Error).stack!);
    return outcome(finding);
  }
}

async function attempt(action: () => string | Promise<string>): Promise<string | undefined> {
  try {
    return await action();
  } catch (error) {
    if (error === NOT_NOW) return undefined;
    throw error;
  }
}
