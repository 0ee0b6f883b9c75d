package http

import (
	"cmp"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"os"
	"strings"
)

// ProxyURL returns a function for Transport.Proxy that always gives one proxy.
func ProxyURL(fixedURL *url.URL) func(*Request) (*url.URL, error) {
	return func(*Request) (*url.URL, error) { return fixedURL, nil }
}

func proxySetting(name string) string {
	return cmp.Or(os.Getenv(name), os.Getenv(strings.ToLower(name)))
}

// ProxyFromEnvironment returns the proxy that HTTP_PROXY names, unless the request is for this machine or
// for a host in NO_PROXY. The names may be in lower case.
func ProxyFromEnvironment(req *Request) (*url.URL, error) {
	host := strings.ToLower(req.URL.Hostname())
	address, _ := netip.ParseAddr(host)
	if host == "localhost" || address.IsLoopback() {
		return nil, nil
	}
	proxy := proxySetting(strings.ToUpper(req.URL.Scheme) + "_PROXY")
	if proxy == "" {
		return nil, nil
	} else if os.Getenv("REQUEST_METHOD") != "" { // Under CGI, a client's field Proxy would set the variable.
		return nil, errors.New("refusing to use HTTP_PROXY value in CGI environment")
	}
	for _, exempt := range listItems(strings.ToLower(proxySetting("NO_PROXY"))) {
		if name, port, err := net.SplitHostPort(exempt); err == nil && port == cmp.Or(req.URL.Port(), "80") {
			exempt = name
		}
		network, _ := netip.ParsePrefix(exempt)
		if exempt == "*" || exempt == host || network.Contains(address) ||
			!address.IsValid() && strings.HasSuffix(host, "."+strings.TrimLeft(exempt, "*.")) {
			return nil, nil
		}
	}
	if !strings.Contains(proxy, "://") {
		proxy = "http://" + proxy
	}
	return url.Parse(proxy)
}
