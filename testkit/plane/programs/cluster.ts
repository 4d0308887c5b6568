import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { stringify } from 'yaml';
import { eventually } from '../eventually.ts';
import { auditPolicy, readForbidden, readRequests, type RequestFilter } from '../kube/audit.ts';
import { Client } from '../kube/client.ts';
import { Connection } from '../kube/connection.ts';
import { base64 } from '../kube/objects.ts';
import { flags, Program } from '../system/program.ts';
import type { Site } from '../system/site.ts';
import { binary } from '../system/tools.ts';

// Cluster administrators. Each has its own token, so that the audit log tells them apart. `provider` is the
// user in a workload cluster's kubeconfig Secret. Programs that run in pods use ServiceAccounts instead.
const USERS = ['harness', 'provider', 'controller-manager'] as const;
type User = (typeof USERS)[number];

const CONTROLLERS = [
  'garbage-collector-controller',
  'namespace-controller',
  'clusterrole-aggregation-controller',
];

const MONTH = 30 * 24 * 3600;

export type Cluster = ReturnType<typeof defineCluster>;

/** A kube-apiserver with RBAC on and its controller manager, not started yet, and the ways to talk to it. */
export function defineCluster(site: Site, etcd: string, name: string, moreControllers: string[] = []) {
  const dir = join(site.stateDir, 'clusters', name);
  mkdirSync(dir, { recursive: true });
  const write = (file: string, content: string) => {
    writeFileSync(join(dir, file), content);
    return join(dir, file);
  };
  const port = site.port();
  const server = `https://127.0.0.1:${port}`;
  const auditLog = join(site.logDir, `${name}-audit.log`);
  const secret = randomUUID();
  const token = (user: User) => `${user}-${secret}`;

  const kubeconfigFor = (user: string, credentials: { token: string; as?: string }, at = server) =>
    stringify({
      apiVersion: 'v1',
      kind: 'Config',
      clusters: [{ name, cluster: { server: at, 'certificate-authority-data': base64(site.ca) } }],
      users: [{ name: user, user: credentials }],
      contexts: [{ name, context: { cluster: name, user } }],
      'current-context': name,
    });
  const kubeconfig = (user: User, at = server, as?: string) =>
    kubeconfigFor(user, { token: token(user), as }, at);
  const files = new Map(USERS.map((user) => [user, write(`${user}.kubeconfig`, kubeconfig(user))]));
  const kubeconfigFile = (user: User) => files.get(user)!;

  const connection = new Connection(server, site.ca, token('harness'));
  const kube = new Client(connection);
  const isReady = () =>
    connection.open('GET', '/readyz').then(
      (response) => Boolean(response.resume()),
      () => false,
    );

  const settings = flags({
    'etcd-servers': etcd,
    'etcd-prefix': `/${name}`,
    'bind-address': '127.0.0.1',
    'advertise-address': '127.0.0.1',
    'secure-port': port,
    'tls-cert-file': join(site.tlsDir, 'tls.crt'),
    'tls-private-key-file': join(site.tlsDir, 'tls.key'),
    'token-auth-file': write(
      'tokens.csv',
      USERS.map((u) => `${token(u)},${u},${u},system:masters`).join('\n'),
    ),
    'authorization-mode': 'RBAC',
    'allow-privileged': true,
    'endpoint-reconciler-type': 'none',
    'disable-admission-plugins': 'ServiceAccount',
    'enable-priority-and-fairness': false,
    'service-cluster-ip-range': '10.96.0.0/16',
    'service-account-issuer': server,
    'service-account-key-file': join(site.tlsDir, 'tls.crt'),
    'service-account-signing-key-file': join(site.tlsDir, 'tls.key'),
    'audit-policy-file': write('audit-policy.yaml', stringify(auditPolicy)),
    'audit-log-path': auditLog,
    'audit-log-maxsize': 100_000, // MB: a rotation would lose counts.
  });
  const apiServer = new Program(site, `${name}-apiserver`, () => ({
    command: [binary('kube-apiserver'), ...settings],
    ready: isReady,
  }));
  // It also fills in aggregated ClusterRoles.
  const garbageCollector = new Program(site, `${name}-controller-manager`, () => ({
    command: [
      binary('kube-controller-manager'),
      ...flags({
        kubeconfig: kubeconfigFile('controller-manager'),
        controllers: [...CONTROLLERS, ...moreControllers].join(),
        'leader-elect': false,
        'secure-port': 0,
      }),
    ],
    restart: true,
  }));
  site.defer(() => kube.close());

  async function kubectl(...args: string[]): Promise<string> {
    const common = flags({ kubeconfig: kubeconfigFile('harness'), 'cache-dir': join(dir, 'kubectl') });
    const { stdout } = await promisify(execFile)(binary('kubectl'), [...common, ...args], {
      maxBuffer: Infinity,
    });
    return stdout;
  }

  /** Writes a kubeconfig with a token of a ServiceAccount that exists, and returns its path. */
  async function serviceAccountKubeconfig(namespace: string, account: string): Promise<string> {
    const path = `/api/v1/namespaces/${namespace}/serviceaccounts/${account}/token`;
    const { status } = await connection.json('POST', path, { body: { spec: { expirationSeconds: MONTH } } });
    return write(`${namespace}.${account}.kubeconfig`, kubeconfigFor(account, { token: status.token }));
  }

  /** Applies files or folders, and waits until the CRDs among them are served. */
  async function installCrds(...paths: string[]): Promise<void> {
    // kubectl reads megabytes of YAML far faster than we could.
    const options = [
      '--server-side',
      '--force-conflicts',
      '--validate=false',
      '--recursive',
      '--output=name',
    ];
    const applied = await kubectl('apply', ...options, ...paths.map((path) => `--filename=${path}`));
    for (const [, plural, group] of applied.matchAll(/^customresourcedefinition.*\/(.+?)\.(.+)$/gm)) {
      await eventually(() => serves(group, plural), 60_000, `the CRD ${plural}.${group}`);
    }
  }

  async function serves(group: string, plural: string): Promise<boolean> {
    for (const { groupVersion } of (await connection.json('GET', `/apis/${group}`)).versions) {
      const { resources } = await connection.json('GET', `/apis/${groupVersion}`);
      if (resources.some((resource: { name: string }) => resource.name === plural)) return true;
    }
    return false;
  }

  return {
    name,
    port,
    server,
    kube,
    apiServer,
    garbageCollector,
    isReady,
    kubeconfig,
    kubeconfigFile,
    serviceAccountKubeconfig,
    kubectl,
    installCrds,
    requests: (filter?: RequestFilter) => readRequests(auditLog, filter),
    forbidden: () => readForbidden(auditLog),
  };
}
