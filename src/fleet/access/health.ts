// How a front door checks a route's endpoint. The check needs no key, so it is a HEAD request, whose answer has no body.
// It goes to the model server's /health. A server that lacks that path, or takes only GET there, says so with a 404 or a 405,
// which shows that it is up. With no server, the answer is a 503.

export const HEALTH_METHOD = 'HEAD';

export const HEALTHY_STATUSES: readonly number[] = [200, 204, 404, 405];

/** The same on every cluster. */
export function healthPathOf(namespace: string, route: string): string {
  return `/${namespace}/${route}/healthz`;
}
