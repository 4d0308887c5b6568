import { conditionPrefix, gateInput } from '../../api/inputs.ts';
import { compileQuery } from '../../cel/query.ts';
import type { Call } from '../../function/call.ts';
import { KEY, observerKey } from '../../function/names.ts';
import { statusFields } from '../../gateway/address/status.ts';
import { gate } from '../../gateway/gate.ts';
import type { GatewayVerdict } from '../../gateway/readiness/rules.ts';
import { parseInput } from '../../input/parse.ts';
import { type Problem, problem } from '../../input/problem.ts';
import { unreadyEarlier } from '../../resources/health.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { asObject } from '../../util/json.ts';
import { failed, ok } from '../../util/result.ts';
import type { Step } from '../step.ts';

/** Adds the gate and the fast path to a Gateway Object of an earlier step, and publishes its address. */
export const gateStep: Step<'GatewayReady'> = {
  input: gateInput,
  conditionTypes: ['GatewayReady'],
  // Read by itself, so that the right condition turns False when the rest of the Input is wrong.
  conditionPrefix: (call) => conditionPrefix.safeParse(asObject(call.input.get()).conditionPrefix).data ?? '',

  run(call) {
    const parsed = parseInput(gateInput, call.input.get());
    if (!parsed.ok) return parsed;
    const {
      resource: key = KEY.gateway,
      conditionPrefix: prefix = '',
      status: paths = {},
      ...options
    } = parsed.value;

    const earlier = call.desired.resources.get(key);
    const object = earlier && new ObjectView(earlier.document);
    const problems = object ? checkObject(call, key, object) : [];
    if (problems.length > 0) return failed(problems);

    const gated = gate(call, {
      key,
      object: earlier && asObject(earlier.document.get()),
      blocked: earlier ? undefined : notComposed(call, key),
      earlierQuery: object?.celQuery,
      options,
      paths,
      conditionType: `${prefix}GatewayReady`,
    });
    // If the earlier step said that the Object is not ready, its word stands.
    const resources = new Map(gated.resources);
    const desired = resources.get(key);
    if (desired && earlier?.ready === false) resources.set(key, { ...desired, ready: false });

    return ok({
      resources,
      ready: gated.verdict.reason === 'Available',
      status: statusFields(paths, gated.values),
      verdicts: { GatewayReady: gated.verdict },
      events: gated.events,
      ttlSeconds: gated.ttlSeconds,
    });
  },
};

function checkObject(call: Call, key: string, object: ObjectView): Problem[] {
  const wrong = (message: string): Problem[] => [problem(['input', 'resource'], message)];
  if (!object.isObject || object.manifest.kind !== 'Gateway') {
    return wrong(
      `${key} is not a provider-kubernetes Object that holds a Gateway; name the key of one that is`,
    );
  }
  if (call.desired.resources.has(observerKey(key))) {
    return wrong(
      `an earlier step composes ${observerKey(key)}; use one Gate for each Gateway, and none after Stack`,
    );
  }
  const query = compileQuery(object.celQuery ?? 'true');
  return query.ok
    ? []
    : wrong(`the celQuery that an earlier step put on ${key} can never pass: ${query.error}`);
}

function notComposed(call: Call, key: string): GatewayVerdict {
  const advice =
    unreadyEarlier(call) ??
    "Check the Input's resource, and that Gate comes after the step that composes it.";
  return { reason: 'WaitingForDependencies', message: `No earlier step has composed ${key} yet. ${advice}` };
}
