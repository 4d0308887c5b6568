import { chooseAddress } from '../../../src/gateway/address/choose.ts';
import { urlOf } from '../../../src/gateway/address/url.ts';
import { GatewayView } from '../../../src/resources/views/gateway.ts';

const [v4, other, v6, host] = ['203.0.113.10', '203.0.113.20', '2001:db8::10', 'lb.example.com'];
const list = (...values: string[]) => values.map((value) => ({ value }));

test.each<[string, any[], any, string | undefined, string | undefined]>([
  ['the first candidate', list(host, v4), {}, undefined, host],
  ['IPv6 last', list(v6, host), {}, undefined, host],
  ['the preferred kind', list(v4, v6), { prefer: 'IPv6' }, undefined, v6],
  ['another kind if the preferred one is absent', list(v6, v4), { prefer: 'Hostname' }, undefined, v4],
  ['the published one, in any position', list(other, v4), {}, v4, v4],
  ['IPv4 over a published IPv6', list(v6, v4), {}, v6, v4],
  ['the override', list(v4), { override: host }, v4, host],
  ['nothing for an override alone', [], { override: host }, undefined, undefined],
  [
    'nothing unusable',
    list('', '0.0.0.0', '::', 'a b', 'http://x', '[::1]', '1.2.3', 'fe80::1%eth0'),
    {},
    undefined,
    undefined,
  ],
  ['no other type of address', [{ type: 'NamedAddress', value: 'pool-a' }], {}, undefined, undefined],
])('chooses %s', (_, addresses, options, published, expected) => {
  expect(chooseAddress(addresses, options, published)).toBe(expected);
});

const http = { protocol: 'HTTP', port: 80 };
const https = { protocol: 'HTTPS', port: 443 };

test.each<[string, any, string | undefined]>([
  [v4, [http], `http://${v4}`],
  [v4, [http, https], `https://${v4}`],
  [v6, [{ ...https, port: 8443 }], `https://[${v6}]:8443`],
  [v4, [{ ...http, port: 443 }], `http://${v4}:443`],
  [v4, [{ ...https, hostname: 'models.example.com' }], 'https://models.example.com'],
  [v4, [{ ...https, hostname: '*.example.com' }], `https://${v4}`],
  [v4, [{ ...https, hostname: 'evil.example/@x' }], `https://${v4}`],
  [v4, [{ protocol: 'TCP', port: 5000 }], undefined],
  [v4, 'not a list', undefined],
])('the URL of %s with %j is %s', (address, listeners, expected) => {
  expect(urlOf(address, GatewayView.of({ spec: { listeners } }).listeners)).toBe(expected);
});
