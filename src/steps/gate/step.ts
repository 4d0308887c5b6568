import { conditionPrefix, gateInput } from '../../api/inputs.ts';
import { addressSourceKey, KEY } from '../../function/names.ts';
import { gate } from '../../gateway/gate.ts';
import { parseInput } from '../../input/parse.ts';
import { asObject } from '../../util/json.ts';
import { ok } from '../../util/result.ts';
import type { Step } from '../step.ts';
import { observedSubject } from './observe.ts';
import { composedSubject } from './resource.ts';

/** Gates whatever has an address, and publishes that address. */
export const gateStep: Step<'GatewayReady'> = {
  input: gateInput,
  conditionTypes: { GatewayReady: true },
  ownsKey: (key) => key.endsWith(addressSourceKey('')),
  // Read by itself, so that the right condition turns False when the rest of the Input is wrong.
  conditionPrefix: (call) => conditionPrefix.safeParse(asObject(call.input.get()).conditionPrefix).data ?? '',

  run(call) {
    const parsed = parseInput(gateInput, call.input.get());
    if (!parsed.ok) return parsed;
    const input = parsed.value;
    const found = input.observe
      ? observedSubject(call, input, input.observe)
      : composedSubject(call, input.resource ?? KEY.gateway);
    if (!found.ok) return found;
    const subject = found.value;

    const { verdict, ...gated } = gate(call, {
      ...subject,
      options: input,
      paths: input.status ?? {},
      conditionType: `${input.conditionPrefix ?? ''}GatewayReady`,
    });
    // If the earlier step said that the resource is not ready, its word stands.
    const resources = new Map(gated.resources);
    const desired = resources.get(subject.key);
    if (desired && call.desired.resources.get(subject.key)?.ready === false)
      resources.set(subject.key, { ...desired, ready: false });

    return ok({ ...gated, resources, verdicts: { GatewayReady: verdict } });
  },
};
