// The reader's folder: the files that the docs name, and a shell in which their commands work as they are written.
import { appendFileSync, cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Plane } from '../plane.ts';
import { pullChart } from '../stand-ins/helm/charts.ts';
import { binary, projectFile } from '../system/tools.ts';

export type Home = ReturnType<typeof openHome>;

/** The reader's public address. It exists only in the plane's network namespace. */
export const MY_IP = '198.51.100.7';

/** A cluster that has this version gives the guides something to upgrade. */
export const OLD_ENVOY_GATEWAY = 'v1.9.1';
const NEW_ENVOY_GATEWAY = 'v1.10.0';

const quote = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;

export function openHome(plane: Plane) {
  const dir = join(plane.site.stateDir, 'home');
  const [environment, cloudSocket] = [join(dir, '.environment'), join(plane.site.stateDir, 'cloud.sock')];
  mkdirSync(join(dir, 'bin'), { recursive: true });

  const write = (file: string, content: string, mode = 0o600) =>
    writeFileSync(join(dir, file), content, { mode });
  const script = (file: string, body: string) => write(file, `#!/usr/bin/env bash\n${body}\n`, 0o700);
  function setVariables(variables: Record<string, string>): void {
    for (const [name, value] of Object.entries(variables))
      appendFileSync(environment, `export ${name}=${quote(value)}\n`);
  }

  cpSync(projectFile('examples'), join(dir, 'examples'), { recursive: true });
  appendFileSync(
    join(dir, 'examples/tutorial/gpu-west.yaml'),
    `  # The playground adds this, for docs/guides/drain-and-upgrade.md.\n  versions: { envoyGateway: ${OLD_ENVOY_GATEWAY} }\n`,
  );
  // The plane has no NAT, so a front door calls from a private address.
  write('clients.txt', `${MY_IP}\n`);
  write('.curlrc', `interface = ${MY_IP}\n`);

  const path = [join(dir, 'bin'), dirname(binary('kubectl'))].join(':');
  write('.environment', `cd ${quote(dir)}\nexport PATH=${quote(path)}:$PATH\n`);
  setVariables({
    KUBECONFIG: plane.kubeconfigFile('harness'),
    KUBECACHEDIR: join(dir, '.kube'),
    CURL_HOME: dir,
    no_proxy: '*',
    NO_PROXY: '*',
  });

  script(
    'shell',
    `# Starts bash, with these arguments, in the playground's network.
pid=$(cat ${quote(join(process.env.PLANE_ROOT!, 'pid'))})
namespaces=(--net)
[ "/proc/$pid/ns/user" -ef /proc/self/ns/user ] || namespaces+=(--user --preserve-credentials)
source ${quote(environment)}
PS1='playground$ ' exec nsenter --target "$pid" "\${namespaces[@]}" bash --norc "$@"`,
  );
  script(
    'bin/helm',
    `# The playground reaches no registry, so it has a copy of the chart that the guides name.
chart=oci://docker.io/envoyproxy/gateway-helm
copy=${quote(pullChart(plane.site, 'gateway-helm', NEW_ENVOY_GATEWAY))}
[[ "$*" != *"$chart --version ${NEW_ENVOY_GATEWAY}"* ]] || set -- "\${@/#"$chart"/"$copy"}"
exec ${quote(binary('helm'))} "$@"`,
  );
  script(
    'bin/cloud',
    `exec curl -q -sS --fail-with-body --unix-socket ${quote(cloudSocket)} -X POST "http://cloud/$1/$2"`,
  );

  return { dir, environment, cloudSocket, write, setVariables };
}
