// A stand-in for AI Gateway v1.3's extension server, which Envoy Gateway calls to translate a route to an InferencePool.
// It leaves out AIGatewayRoutes, MCP, quotas, rules with several pools, and the InferencePool's status.
// Usage: ai-gateway SOCKET
package main

import (
	"context"
	"log"
	"net"
	"os"

	"github.com/envoyproxy/gateway/proto/extension"
	cluster "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	route "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/wrapperspb"
)

type server struct {
	extension.UnimplementedEnvoyGatewayExtensionServer
}

func main() {
	socket := os.Args[1]
	_ = os.Remove(socket)
	listener, err := net.Listen("unix", socket)
	if err != nil {
		log.Fatal(err)
	}
	s := grpc.NewServer()
	extension.RegisterEnvoyGatewayExtensionServer(s, server{})
	log.Fatal(s.Serve(listener))
}

// PostClusterModify makes a pool's cluster send each request to the pod that the picker names in a header.
func (server) PostClusterModify(_ context.Context, request *extension.PostClusterModifyRequest) (*extension.PostClusterModifyResponse, error) {
	c := request.GetCluster()
	if p, found := poolAmong(request.GetPostClusterContext().GetBackendExtensionResources()); found {
		c.ClusterDiscoveryType = &cluster.Cluster_Type{Type: cluster.Cluster_ORIGINAL_DST}
		c.LbPolicy = cluster.Cluster_CLUSTER_PROVIDED
		c.LbConfig = &cluster.Cluster_OriginalDstLbConfig_{OriginalDstLbConfig: &cluster.Cluster_OriginalDstLbConfig{
			UseHttpHeader:  true,
			HttpHeaderName: "x-gateway-destination-endpoint",
		}}
		c.ConnectTimeout = durationpb.New(connectTimeout)
		c.EdsClusterConfig, c.LoadBalancingPolicy = nil, nil
		c.TypedExtensionProtocolOptions = protocolOptions(p.appProtocol == "kubernetes.io/h2c")
		c.Metadata = p.noteIn(c.Metadata)
	}
	return &extension.PostClusterModifyResponse{Cluster: c}, nil
}

// PostRouteModify notes a route's pool for PostTranslateModify.
//
// Like AI Gateway, it fails for a route that answers by itself, as one does whose policy is invalid. Envoy Gateway then
// sends that Gateway's proxies no further change.
func (server) PostRouteModify(_ context.Context, request *extension.PostRouteModifyRequest) (*extension.PostRouteModifyResponse, error) {
	r := request.GetRoute()
	if p, found := poolAmong(request.GetPostRouteContext().GetExtensionResources()); found {
		action := r.GetRoute()
		if action == nil {
			return nil, status.Errorf(codes.FailedPrecondition, "route %s names an InferencePool, but does not forward", r.GetName())
		}
		action.HostRewriteSpecifier = &route.RouteAction_AutoHostRewrite{AutoHostRewrite: wrapperspb.Bool(false)}
		r.Metadata = p.noteIn(r.Metadata)
	}
	return &extension.PostRouteModifyResponse{Route: r}, nil
}

// PostTranslateModify adds the pickers' clusters, and the filters that call them.
func (server) PostTranslateModify(_ context.Context, request *extension.PostTranslateModifyRequest) (*extension.PostTranslateModifyResponse, error) {
	clusters := request.GetClusters()
	for _, p := range poolsOf(clusters) {
		clusters = append(clusters, p.pickerCluster())
	}
	for _, l := range request.GetListeners() {
		addPickerFilters(l, request.GetRoutes())
	}
	return &extension.PostTranslateModifyResponse{
		Clusters:  clusters,
		Secrets:   request.GetSecrets(),
		Listeners: request.GetListeners(),
		Routes:    request.GetRoutes(),
	}, nil
}
