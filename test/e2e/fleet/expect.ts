import {
  type Client,
  condition,
  eventually,
  type KubeObject,
  type Ref,
} from '../../../testkit/plane/index.ts';

/** For any one wait. Far above what it takes on an idle machine, as other planes run beside this one. */
export const PATIENCE = 360_000;
export const TEST_TIMEOUT = 3 * PATIENCE;

/** Waits until an object passes a test's assertions. A failure also shows its status. */
export function until(kube: Client, target: Ref, assert: (object: KubeObject) => void): Promise<KubeObject> {
  const check = async () => {
    const object = await kube.get(target);
    try {
      assert(object);
    } catch (error) {
      const status = JSON.stringify(object.status, null, 2);
      throw new Error(`${(error as Error).message}\n\nIts status is ${status}`, { cause: error });
    }
    return object;
  };
  return eventually(check, PATIENCE, `${target.kind} ${target.metadata.name}`);
}

/** Waits for a condition to have a reason, and a message that contains some words. */
export const untilReason = (kube: Client, target: Ref, type: string, reason: string, words = '') =>
  until(kube, target, (object) =>
    expect(condition(object, type)).toMatchObject({ reason, message: expect.stringContaining(words) }),
  );

export const untilStatus = (kube: Client, target: Ref, field: string, value: unknown) =>
  until(kube, target, (object) => expect(object.status?.[field]).toEqual(value));

/** Both entries must be in the timeline, so that one that never happened cannot pass. */
export function expectBefore(timeline: string[], first: string, second: string): void {
  expect(timeline.filter((entry) => entry === first || entry === second)).toEqual([first, second]);
}
