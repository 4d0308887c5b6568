/** Bounds on what one tenant can make the function do. */
export const LIMITS = {
  /** Bytes of a request, unless --max-recv-message-size says otherwise. */
  requestBytes: 16 * 1024 * 1024,
  /** Bytes of a response; Crossplane accepts no more. */
  responseBytes: 4 * 1024 * 1024,
  /** Bytes that the answers about new resources' names and locks may add to a request. Further ones wait for a later pass. */
  lockLookupBytes: 1024 * 1024,
  /** Calls that one connection may have open. A client queues the rest. */
  openCalls: 4,
  /** Maps and lists inside one another, in one resource or manifest. */
  nestingDepth: 128,
  /**
   * Values that one call decodes, with the resources, list items and keys that it looks through to find them. A string counts
   * once more for each 64 bytes. What lies inside a skipped field, such as managedFields, is free. A request over requestBytes
   * may have more, in proportion.
   */
  decodedValues: 1_000_000,
  /** Entries in one map or list of an Input or a spec, other than free-form values and manifests. */
  entries: 1024,
  /** Entries in all those maps and lists together. Each can be a problem to report, which costs far more than a value. */
  totalEntries: 40_000,
  /** Entries in an Input's `components`. */
  components: 256,
  /** Entries in a spec's `extraComponents`. */
  extraComponents: 16,
  /** Bytes of one text of manifests, and of what its aliases add. A ConfigMap holds no more, and some real install files are larger. */
  manifestBytes: 1024 * 1024,
  /** Nesting in a text of manifests. Less than nestingDepth, as an Object wraps each. */
  manifestDepth: 120,
  /** Manifests in one component. */
  manifests: 128,
  /** Tokens of one YAML text. The parser's time follows these, not bytes. A line of a long string is one, and JSON has none. */
  yamlTokens: 150_000,
  /** Uses of YAML aliases in one document, weighted by what each expands to. */
  yamlAliases: 100,
  /**
   * Memory of the cache of parsed texts, counted after aliases are expanded. A cached text still counts in full towards the
   * other limits, so an answer never depends on what the process has seen before.
   */
  manifestCacheBytes: 64 * 1024 * 1024,
  /** Characters of a CEL query. */
  queryLength: 4096,
  /** Steps in one evaluation of a CEL query. Past it there is no verdict. */
  queryCost: 100_000,

  // A ModelService has a few Objects for each model on each front door. These keep its response under responseBytes.

  /** Its front doors. */
  serviceDoors: 16,
  /** The paths of all its models, times its front doors. Each is a rule of an HTTPRoute. */
  servicePaths: 256,
  /** For its keys that list routes: the paths of the routes that each opens, times its front doors. */
  serviceGrants: 8192,
  /** Its different answers to /v1/models, times its front doors. */
  serviceLists: 256,
  /** Bytes of those answers, on all front doors together. */
  serviceListBytes: 256 * 1024,

  // The limits on one component would add up to minutes, so a Stack has these on all of them together.
  // They count the inline manifests first, also those that are switched off, and then the ConfigMaps, each in the order of
  // `components`. Once a total is passed, no further text is parsed.

  /** Manifests, the built-in ones too. A text that holds none counts as one. */
  stackManifests: 2048,
  /** Bytes of YAML or JSON text. Less than responseBytes, as a manifest grows when it is encoded. */
  stackManifestBytes: 2 * 1024 * 1024,
  /** Encoded bytes of manifests, chart values and patches, with each alias and copy written out. No response holds more. */
  stackExpandedBytes: 4 * 1024 * 1024,
  /**
   * Bytes of the spec, labels and annotations of each Object, Release and provider config, with 2 KiB added for each. A request
   * takes up to six times as much. Resources that are still being removed count, and those of earlier steps do not. The
   * built-in components are never refused. For a stack past the limit, a few hundred more bytes in a manifest are not growth.
   */
  stackSize: 2 * 1024 * 1024,
  /** Usages. A stack that would need more gets one chain of them instead. */
  stackUsages: 1800,
  /** YAML tokens. Past 8,192 characters of queries, each further character counts 2. Gateway API's CRDs have about 65,000 to a MiB. */
  stackYamlTokens: 200_000,
  /** Characters of CEL queries. A query that several components have counts once. */
  stackQueryLength: 65_536,
} as const;

/** What a key of a decoded map counts for in `decodedValues`. To build, copy and list a large map is slow. */
export const KEY_VALUES = 3;
/** What an observed or a desired resource counts for besides, as a step looks at each of them several times. */
export const RESOURCE_VALUES = 16;
