import type { Logger } from './log.ts';
import type { Metrics } from './metrics.ts';

/** Each cause for refusing a connection. The key is the metric's label, and the text goes to the log. */
const CAUSES = {
  handshake: 'The TLS handshake failed. The client does not speak TLS, or does not trust tls.crt.',
  no_certificate: 'The client sent no certificate.',
  untrusted: "The client's certificate cannot be verified with any CA in ca.crt.",
  expired: "The client's certificate, or that of its CA, has expired.",
  not_yet_valid: "The client's certificate, or that of its CA, is not valid yet. Check the nodes' clocks.",
  wrong_usage: "The client's certificate is not for client authentication.",
} as const;

export type Cause = keyof typeof CAUSES;

export interface Refusal {
  readonly cause: Cause;
  /** OpenSSL's name for the error, if it was OpenSSL that refused. */
  readonly code?: string;
}

export type ReportRefusal = (refusal: Refusal, peer: string | undefined) => void;

const LOG_INTERVAL_MILLISECONDS = 60_000;

/** Counts every refusal. Logs each cause at most once a minute, because a refused client keeps retrying. */
export function refusalReporter(log: Logger, metrics: Metrics): ReportRefusal {
  // A series that starts at 0 lets Prometheus see its first increase.
  for (const cause of Object.keys(CAUSES)) metrics.countRefusals(cause, 0);
  const quietUntil = new Map<Cause, number>();
  return ({ cause, code }, peer) => {
    metrics.countRefusals(cause, 1);
    const now = performance.now();
    if (now < (quietUntil.get(cause) ?? 0)) return;
    quietUntil.set(cause, now + LOG_INTERVAL_MILLISECONDS);
    log.warn({ cause, problem: CAUSES[cause], code, peer }, 'Refused a connection');
  };
}
