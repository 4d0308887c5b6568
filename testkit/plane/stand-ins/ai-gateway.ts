// Runs the stand-in for AI Gateway's extension server, tools/ai-gateway, for as long as a cluster has that chart.
import { join } from 'node:path';
import { kinds } from '../kube/objects.ts';
import type { Cluster } from '../programs/cluster.ts';
import { Program } from '../system/program.ts';
import type { Site } from '../system/site.ts';
import { binary } from '../system/tools.ts';

/** The Service of AI Gateway's chart. Envoy Gateway reaches the stand-in under no other name or port. */
export const AI_GATEWAY = {
  host: 'ai-gateway-controller.envoy-ai-gateway-system.svc.cluster.local',
  port: 1063,
};

/** Returns the Unix socket that it serves on. */
export async function playAiGateway(site: Site, cluster: Cluster): Promise<string> {
  const socket = join(site.stateDir, `ai-gateway-${cluster.port}.sock`);
  const program = new Program(site, `${cluster.name}-ai-gateway`, () => ({
    command: [binary('ai-gateway'), socket],
  }));
  await cluster.kube.watch(
    kinds.Deployment,
    (_, type) => {
      if (type === 'ADDED') program.start().catch((error: Error) => site.note(error.message));
      if (type === 'DELETED') void program.stop();
    },
    { labels: 'app.kubernetes.io/name=ai-gateway-helm' },
  );
  return socket;
}
