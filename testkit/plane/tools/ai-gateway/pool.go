package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/envoyproxy/gateway/proto/extension"
	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	"google.golang.org/protobuf/types/known/structpb"
)

// pool is what the stand-in reads of an InferencePool. Like AI Gateway, it ignores failureMode, and the
// picker's group and kind: every picker is called as if it were a Service.
type pool struct {
	namespace, name, picker string
	pickerPort              uint32
	appProtocol             string
}

const defaultPickerPort = 9002

func poolAmong(resources []*extension.ExtensionResource) (pool, bool) {
	for _, resource := range resources {
		var object struct {
			APIVersion, Kind string
			Metadata         struct{ Name, Namespace string }
			Spec             struct {
				AppProtocol       string
				EndpointPickerRef struct {
					Name string
					Port struct{ Number uint32 }
				}
			}
		}
		err := json.Unmarshal(resource.GetUnstructuredBytes(), &object)
		if err == nil && object.APIVersion == "inference.networking.k8s.io/v1" && object.Kind == "InferencePool" {
			picker := object.Spec.EndpointPickerRef
			port := cmp.Or(picker.Port.Number, defaultPickerPort)
			return pool{object.Metadata.Namespace, object.Metadata.Name, picker.Name, port, object.Spec.AppProtocol}, true
		}
	}
	return pool{}, false
}

// The server has no state, so one hook tells the next of a pool through a note in Envoy's metadata.
const noteNamespace, noteKey = "aigateway.envoy.io", "per_route_rule_inference_pool"

// noteIn joins seven fields with "/" and escapes none of them, as AI Gateway does. The fifth and sixth come from annotations
// that this function never sets, so they have their defaults.
func (p pool) noteIn(metadata *core.Metadata) *core.Metadata {
	if metadata.GetFilterMetadata() == nil {
		metadata = &core.Metadata{FilterMetadata: map[string]*structpb.Struct{}}
	}
	note := structpb.NewStringValue(fmt.Sprintf("%s/%s/%s/%d/duplex/false/%s", p.namespace, p.name, p.picker, p.pickerPort, p.appProtocol))
	metadata.FilterMetadata[noteNamespace] = &structpb.Struct{Fields: map[string]*structpb.Value{noteKey: note}}
	return metadata
}

// poolNotedIn keeps a fault of AI Gateway's: it finds no pool if a picker's name holds a "/". The pool's routes then
// get no picker, while its cluster still sends each request to the address in a header.
func poolNotedIn(metadata *core.Metadata) (pool, bool) {
	fields := strings.SplitN(metadata.GetFilterMetadata()[noteNamespace].GetFields()[noteKey].GetStringValue(), "/", 7)
	if len(fields) != 7 {
		return pool{}, false
	}
	port, err := strconv.ParseInt(fields[3], 10, 32)
	return pool{fields[0], fields[1], fields[2], uint32(port), fields[6]}, err == nil
}

// poolsOf returns the pools that some clusters or routes have notes of, each once, in the order of its first note.
func poolsOf[R interface{ GetMetadata() *core.Metadata }](resources []R) (pools []pool) {
	for _, resource := range resources {
		if p, found := poolNotedIn(resource.GetMetadata()); found && !slices.Contains(pools, p) {
			pools = append(pools, p)
		}
	}
	return pools
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
