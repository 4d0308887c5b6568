import { apiKeySpec, EVERY_ROUTE } from '../../api/api-key.ts';
import { apiKeyInput } from '../../api/inputs.ts';
import { topLevelStatus } from '../../fleet/status.ts';
import { namespacedXrOf } from '../../fleet/xr.ts';
import type { Call } from '../../function/call.ts';
import { KEY } from '../../function/names.ts';
import { isGood } from '../../function/reasons.ts';
import { digestOf } from '../../gateway/script/contract.ts';
import { problemsOf } from '../../input/problem.ts';
import { checkKeysAreFree } from '../../input/safeguards.ts';
import { readSettings } from '../../input/settings.ts';
import { fitToSchema } from '../../resources/status-schema.ts';
import { breakerIsOpen, STEADY_TTL_SECONDS } from '../../resources/ttl.ts';
import { failed, ok } from '../../util/result.ts';
import { describedGeneration } from '../generation.ts';
import type { Step } from '../step.ts';
import { findOpened, reachVerdict } from './reach.ts';
import { type Issued, issueKey } from './secret.ts';

/** Issues a key in a Secret, publishes its digest for routes and services to find, and waits until they accept it. */
export const apiKeyStep: Step<'KeyReady'> = {
  input: apiKeyInput,
  conditionTypes: { KeyReady: true },
  ownsKey: (key) => key === KEY.secret,

  run(call) {
    const settings = readSettings(call, apiKeyInput, apiKeySpec);
    const named = namespacedXrOf(call, []);
    if (!settings.ok || !named.ok) return failed(problemsOf(settings, named));
    const [{ input, spec }, xr] = [settings.value, named.value];
    const problems = checkKeysAreFree(call, spec.sha256 === undefined ? [KEY.secret] : []);
    if (problems.length > 0) return failed(problems);

    const opened = findOpened(xr, input, spec);
    const service = spec.serviceRef?.name;
    const url = opened.services?.find(({ name }) => name === service)?.url;
    const { secret, secretName, digest, trouble }: Issued =
      spec.sha256 === undefined
        ? issueKey(xr, service === undefined ? undefined : { service, url })
        : { digest: digestOf(xr.name, spec.sha256) };

    const { reason, message } = trouble ?? reachVerdict(spec, opened, digest ?? '');
    const resources = new Map(secret && [[KEY.secret, { resource: secret, ready: true }]]);
    const { status, lacking } = fitToSchema(
      call,
      topLevelStatus({
        observedGeneration: describedGeneration(call, {
          resources,
          verdicts: { KeyReady: { reason, message } },
        }),
        secretName,
        digest,
        routes: spec.routes ?? [EVERY_ROUTE],
      }),
    );
    const aboutXrd =
      lacking.length > 0
        ? `The XRD lacks ${lacking.join(', ')}. Add them, as routes read the key from those. `
        : '';
    const ready = isGood(reason);
    return ok({
      resources,
      ready,
      status,
      verdicts: { KeyReady: { reason, message: aboutXrd + message } },
      ttlSeconds: ttlOf(call, ready),
    });
  },
};

/** An open breaker hides the changes to routes. Those reach all of a namespace's keys at once, so only a waiting one hurries. */
function ttlOf(call: Call, ready: boolean): number {
  if (!breakerIsOpen(call)) return STEADY_TTL_SECONDS;
  return ready ? STEADY_TTL_SECONDS / 2 : 3;
}
