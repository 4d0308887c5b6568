package main

import (
	"fmt"
	"slices"
	"time"

	cluster "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	listener "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	route "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	extproc "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/ext_proc/v3"
	hcm "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/http_connection_manager/v3"
	_ "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3" // For an @type below.
	upstream "github.com/envoyproxy/go-control-plane/envoy/extensions/upstreams/http/v3"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
)

const connectTimeout = 10 * time.Second

func fromJSON[M proto.Message](message M, format string, values ...any) M {
	return must(message, protojson.Unmarshal(fmt.Appendf(nil, format, values...), message))
}

func (p pool) suffix() string      { return p.name + "_" + p.namespace + "_ext_proc" }
func (p pool) clusterName() string { return "envoy.clusters.endpointpicker_" + p.suffix() }
func (p pool) filterName() string  { return "envoy.filters.http.ext_proc/endpointpicker/" + p.suffix() }
func (p pool) pickerHost() string  { return p.picker + "." + p.namespace + ".svc" }

// protocolOptions makes a cluster speak HTTP/2, or else HTTP/1.1.
func protocolOptions(http2 bool) map[string]*anypb.Any {
	field := "http_protocol_options"
	if http2 {
		field = "http2_protocol_options"
	}
	options := fromJSON(&upstream.HttpProtocolOptions{}, `{"explicit_http_config": {%q: {}}}`, field)
	return map[string]*anypb.Any{string(proto.MessageName(options)): must(anypb.New(options))}
}

// pickerCluster always uses TLS, and trusts any certificate. It sets no circuit breaker, so Envoy allows 1024 calls at once.
func (p pool) pickerCluster() *cluster.Cluster {
	c := fromJSON(&cluster.Cluster{}, `{
		"name": %[1]q, "type": "STRICT_DNS", "lb_policy": "LEAST_REQUEST", "connect_timeout": %[4]q,
		"load_assignment": {"cluster_name": %[1]q, "endpoints": [{"lb_endpoints": [
			{"endpoint": {"address": {"socket_address": {"address": %[2]q, "port_value": %[3]d}}}}
		]}]},
		"transport_socket": {"name": "envoy.transport_sockets.tls", "typed_config": {
			"@type": "type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.UpstreamTlsContext",
			"common_tls_context": {"validation_context": {}}
		}}
	}`, p.clusterName(), p.pickerHost(), p.pickerPort, connectTimeout)
	c.TypedExtensionProtocolOptions = protocolOptions(true)
	return c
}

func (p pool) pickerFilter() *hcm.HttpFilter {
	return fromJSON(&hcm.HttpFilter{}, `{"name": %q, "typed_config": {
		"@type": "type.googleapis.com/envoy.extensions.filters.http.ext_proc.v3.ExternalProcessor",
		"grpc_service": {"envoy_grpc": {"cluster_name": %q, "authority": %q}},
		"processing_mode": {
			"request_header_mode": "SEND", "request_body_mode": "FULL_DUPLEX_STREAMED", "request_trailer_mode": "SEND",
			"response_header_mode": "SEND", "response_body_mode": "FULL_DUPLEX_STREAMED", "response_trailer_mode": "SEND"
		},
		"message_timeout": "300s", "failure_mode_allow": false
	}}`, p.filterName(), p.clusterName(), fmt.Sprintf("%s:%d", p.pickerHost(), p.pickerPort))
}

// addPickerFilters puts one filter for each pool before a listener's router, and turns off on each route those of the
// other pools.
//
// As in AI Gateway, a filter is on wherever it is not turned off. Envoy gets listeners and routes in separate updates, so
// a listener can have a filter that its routes do not know, and any request then calls that picker.
func addPickerFilters(l *listener.Listener, configs []*route.RouteConfiguration) {
	managers := connectionManagersOf(l)
	var routes []*route.Route
	for _, manager := range managers {
		routes = append(routes, routesOf(configs, manager.GetRds().GetRouteConfigName())...)
	}
	pools := poolsOf(routes)
	if len(pools) == 0 {
		return
	}

	var filters []*hcm.HttpFilter
	for _, p := range pools {
		filters = append(filters, p.pickerFilter())
	}
	for filter, manager := range managers {
		manager.HttpFilters = slices.Insert(manager.HttpFilters, len(manager.HttpFilters)-1, filters...)
		filter.ConfigType = &listener.Filter_TypedConfig{TypedConfig: must(anypb.New(manager))}
	}

	off := must(anypb.New(fromJSON(&extproc.ExtProcPerRoute{}, `{"disabled": true}`)))
	for _, r := range routes {
		if r.TypedPerFilterConfig == nil {
			r.TypedPerFilterConfig = map[string]*anypb.Any{}
		}
		own, _ := poolNotedIn(r.GetMetadata())
		for _, p := range pools {
			if p != own {
				r.TypedPerFilterConfig[p.filterName()] = off
			}
		}
	}
}

func connectionManagersOf(l *listener.Listener) map[*listener.Filter]*hcm.HttpConnectionManager {
	managers := map[*listener.Filter]*hcm.HttpConnectionManager{}
	for _, chain := range append(slices.Clone(l.GetFilterChains()), l.GetDefaultFilterChain()) {
		for _, filter := range chain.GetFilters() {
			manager := &hcm.HttpConnectionManager{}
			if filter.GetTypedConfig().UnmarshalTo(manager) == nil {
				managers[filter] = manager
			}
		}
	}
	return managers
}

func routesOf(configs []*route.RouteConfiguration, name string) (routes []*route.Route) {
	for _, config := range configs {
		if config.GetName() != name {
			continue
		}
		for _, host := range config.GetVirtualHosts() {
			routes = append(routes, host.GetRoutes()...)
		}
	}
	return routes
}
