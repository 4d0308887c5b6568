package main

import (
	"encoding/json"

	"github.com/envoyproxy/gateway/proto/extension"
	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	"google.golang.org/protobuf/types/known/structpb"
)

// pool is all that AI Gateway reads of an InferencePool. It ignores failureMode and appProtocol.
type pool struct {
	Kind     string
	Metadata struct{ Name, Namespace string }
	Spec     struct {
		EndpointPickerRef struct {
			Name string
			Port struct{ Number uint32 }
		}
	}
}

func parsePool(text []byte) (p pool, found bool) {
	err := json.Unmarshal(text, &p)
	return p, err == nil && p.Kind == "InferencePool"
}

func poolAmong(resources []*extension.ExtensionResource) (pool, bool) {
	for _, resource := range resources {
		if p, found := parsePool(resource.GetUnstructuredBytes()); found {
			return p, true
		}
	}
	return pool{}, false
}

// The server has no state, so one hook tells the next of a pool through Envoy's metadata.
const noteNamespace, noteKey = "aigateway.envoy.io", "per_route_rule_inference_pool"

func (p pool) noteIn(metadata *core.Metadata) *core.Metadata {
	if metadata.GetFilterMetadata() == nil {
		metadata = &core.Metadata{FilterMetadata: map[string]*structpb.Struct{}}
	}
	note := structpb.NewStringValue(string(must(json.Marshal(p))))
	metadata.FilterMetadata[noteNamespace] = &structpb.Struct{Fields: map[string]*structpb.Value{noteKey: note}}
	return metadata
}

func poolNotedIn(metadata *core.Metadata) (pool, bool) {
	return parsePool([]byte(metadata.GetFilterMetadata()[noteNamespace].GetFields()[noteKey].GetStringValue()))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
