// What the schemas' refinements check, in CEL for the API server. A pool or a route that the step refused
// would freeze, and its Usages would keep a cluster from being deleted.
import { LABEL_KEY } from '../../src/api/fields.ts';
import { RESERVED_IN_NAMES } from '../../src/api/fleet-spec.ts';
import { ALWAYS_INJECTED, MAY_BE_INJECTED } from '../../src/api/secrets.ts';

type Rule = Readonly<Record<'rule' | 'message', string>>;

/** A label key's prefix has at most 253 characters, and its name at most 63. */
const KEY_LENGTHS = '^([^/]{1,253}/)?[^/]{1,63}$';

/** `owner` is the CEL for what has the selector, and `where` its name in a message. */
function labelKeys(field: string, owner = 'self', where = field): Rule {
  return {
    rule: `!has(${owner}.${field}) || !has(${owner}.${field}.matchLabels) || ${owner}.${field}.matchLabels.all(k, k.matches('${KEY_LENGTHS}') && k.matches(${JSON.stringify(`^${LABEL_KEY}$`)}))`,
    message: `the keys of ${where}.matchLabels must be label keys, such as example.com/tier, with a name of at most 63 characters`,
  };
}

function selectorRules(field: string, owner = 'self', where = field): Rule[] {
  const selector = `${owner}.${field}`;
  const each = (test: string): string =>
    `!has(${selector}) || !has(${selector}.matchExpressions) || ${selector}.matchExpressions.all(e, ${test})`;
  return [
    labelKeys(field, owner, where),
    {
      rule: each("(e.operator in ['In', 'NotIn']) == (has(e.values) && size(e.values) > 0)"),
      message: `in ${where}, set values for In and NotIn, and leave them out for Exists and DoesNotExist`,
    },
    {
      rule: each(`e.key.matches('${KEY_LENGTHS}')`),
      message: `in ${where}, each key must have a name of at most 63 characters, after a prefix of at most 253`,
    },
  ];
}

export const SELECTOR_RULES = selectorRules('clusterSelector');

export const SERVICE_RULES = [
  ...selectorRules('routeSelector'),
  ...selectorRules('clusterSelector', 't', 'traffic[].clusterSelector').map(({ rule, message }) => ({
    rule: `!has(self.traffic) || self.traffic.all(t, ${rule})`,
    message,
  })),
];

export const POOL_RULES = [
  labelKeys('selector'),
  {
    rule: 'self.targetPorts.all(a, self.targetPorts.exists_one(b, a.number == b.number))',
    message: 'list each of targetPorts once',
  },
  {
    rule: "!has(self.endpointPickerRef) || has(self.endpointPickerRef.port) || (has(self.endpointPickerRef.kind) && self.endpointPickerRef.kind != 'Service')",
    message: 'set endpointPickerRef.port for a Service',
  },
];

export const API_KEY_RULES = [
  {
    rule: '!has(self.serviceRef) || !has(self.sha256)',
    message: 'set serviceRef or sha256, not both, as with sha256 there is no Secret to hold the URL',
  },
];

/** For the whole XR. It refuses only a new one, as one that is stored must still be able to lose its finalizers. */
export const NAME_RULES = [
  {
    rule: `oldSelf.hasValue() || !self.metadata.name.contains('${RESERVED_IN_NAMES}')`,
    optionalOldSelf: true,
    message: `metadata.name must not hold "${RESERVED_IN_NAMES}", by which AI Gateway knows its own routes`,
  },
];

const ONE_WAY_IN = {
  rule: '!has(self.secrets) || size(self.secrets) == 0 || !has(self.providerConfigRef) || !has(self.providerConfigRef.name)',
  message: 'set secrets or providerConfigRef, not both',
};

const SECRETS_ARE_NAMED = {
  rule: `!has(self.secrets) || self.secrets.all(s, s.type == '${ALWAYS_INJECTED}' || (has(s.name) && has(s.key)) || (s.type == '${MAY_BE_INJECTED}' && !has(s.name) && !has(s.key)))`,
  message: 'in secrets, set name and key; only an AWS or a Google identity can do without a Secret',
};

export const CREDENTIAL_RULES = [ONE_WAY_IN, SECRETS_ARE_NAMED];
