// Host names, by c-ares, since a static glibc has no NSS. An address is a byte[] of 4 or 16.
//
// Both lookups take two settings, each a String or nil: a file that replaces /etc/hosts and DNS,
// and the DNS servers to ask in place of those of /etc/resolv.conf.
#include <ares.h>
#include <netdb.h>
#include <poll.h>

#include <string>
#include <vector>

#include "runtime/core/collections/operations.h"
#include "runtime/core/host/member.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/streams/stream.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

// One lookup, on a channel of its own. So threads share nothing, and changed files count at once.
class Lookup {
 public:
  Lookup(Value hosts_file, Value servers) {
    TouchOutsideWorld("looking up a host");
    std::string path = hosts_file.IsNil() ? "" : ToUtf8(hosts_file);
    std::string sources = hosts_file.IsNil() ? "fb" : "f";
    ares_options options{};
    options.lookups = sources.data();
    options.hosts_path = path.data();
    options.sock_state_cb = Watch;
    options.sock_state_cb_data = this;
    const int given =
        ARES_OPT_LOOKUPS | ARES_OPT_SOCK_STATE_CB | (hosts_file.IsNil() ? 0 : ARES_OPT_HOSTS_FILE);
    status_ = ares_init_options(&channel_, &options, given);
    if (status_ == ARES_SUCCESS && !servers.IsNil()) {
      status_ = ares_set_servers_ports_csv(channel_, ToUtf8(servers).c_str());
    }
  }
  Lookup(const Lookup&) = delete;
  Lookup& operator=(const Lookup&) = delete;
  ~Lookup() { ares_destroy(channel_); }

  void FindAddresses(const std::string& name) {
    if (status_ != ARES_SUCCESS) return;
    const ares_addrinfo_hints hints{.ai_flags = ARES_AI_NOSORT, .ai_family = AF_UNSPEC};
    ares_getaddrinfo(channel_, name.c_str(), nullptr, &hints, TakeAddresses, this);
    Finish();
  }

  void FindName(TextView address) {
    if (status_ != ARES_SUCCESS) return;
    ares_gethostbyaddr(channel_, address.narrow(), static_cast<int>(address.size()),
                       address.size() == sizeof(in_addr) ? AF_INET : AF_INET6, TakeName, this);
    Finish();
  }

  const std::vector<std::string>& answers() const { return answers_; }

  // In the words of getaddrinfo, which the JVM passes on.
  const char* failure() const {
    switch (status_) {
      case ARES_ENOTFOUND:
      case ARES_EBADNAME:
      case ARES_EFILE: return "Name or service not known";
      case ARES_SUCCESS:
      case ARES_ENODATA: return "No address associated with hostname";
      case ARES_ECONNREFUSED:
      case ARES_EREFUSED:
      case ARES_ESERVFAIL:
      case ARES_ETIMEOUT: return "Temporary failure in name resolution";
      default: return ares_strerror(status_);
    }
  }

 private:
  static void Watch(void* data, ares_socket_t socket, int reads, int writes) {
    std::vector<pollfd>& sockets = static_cast<Lookup*>(data)->sockets_;
    std::erase_if(sockets, [&](const pollfd& entry) { return entry.fd == socket; });
    const auto events = static_cast<short>((reads ? POLLIN : 0) | (writes ? POLLOUT : 0));
    if (events != 0) sockets.push_back({socket, events, 0});
  }

  static Lookup& End(void* data, int status) {
    Lookup& self = *static_cast<Lookup*>(data);
    self.status_ = status;
    self.is_done_ = true;
    return self;
  }

  template <typename Address>
  void AddAddress(const Address& address) {
    answers_.emplace_back(reinterpret_cast<const char*>(&address), sizeof address);
  }

  static void TakeAddresses(void* data, int status, int /*timeouts*/, ares_addrinfo* found) {
    Lookup& self = End(data, status);
    if (found == nullptr) return;
    for (const ares_addrinfo_node* node = found->nodes; node != nullptr; node = node->ai_next) {
      if (node->ai_family == AF_INET) {
        self.AddAddress(reinterpret_cast<const sockaddr_in*>(node->ai_addr)->sin_addr);
      } else {
        self.AddAddress(reinterpret_cast<const sockaddr_in6*>(node->ai_addr)->sin6_addr);
      }
    }
    ares_freeaddrinfo(found);
  }

  static void TakeName(void* data, int status, int /*timeouts*/, hostent* found) {
    Lookup& self = End(data, status);
    if (found != nullptr && found->h_name != nullptr) self.answers_.emplace_back(found->h_name);
  }

  void Finish() {
    while (!is_done_) {
      timeval longest{.tv_sec = 1, .tv_usec = 0};
      timeval room{};
      const timeval* left = ares_timeout(channel_, &longest, &room);
      std::vector<pollfd> polled = sockets_;
      poll(polled.data(), polled.size(),
           static_cast<int>(left->tv_sec * 1000 + left->tv_usec / 1000 + 1));
      for (const pollfd& entry : polled) {
        ares_process_fd(channel_, (entry.revents & ~POLLOUT) != 0 ? entry.fd : ARES_SOCKET_BAD,
                        (entry.revents & POLLOUT) != 0 ? entry.fd : ARES_SOCKET_BAD);
      }
      if (polled.empty()) ares_process_fd(channel_, ARES_SOCKET_BAD, ARES_SOCKET_BAD);
    }
  }

  ares_channel_t* channel_ = nullptr;
  int status_;
  bool is_done_ = false;
  std::vector<pollfd> sockets_;
  std::vector<std::string> answers_;
};

}  // namespace

// An Object[] of addresses, or a String that says why there is none.
Value ResolverAddresses(Value name, Value hosts_file, Value servers) {
  Lookup lookup(hosts_file, servers);
  lookup.FindAddresses(ToUtf8(CheckReceiver(name, kStringType)));
  if (lookup.answers().empty()) return NewString(lookup.failure());
  const Value addresses = NewArray(kObjectArrayType, std::ssize(lookup.answers()));
  int64_t index = 0;
  for (const std::string_view address : lookup.answers()) {
    ObjectArraySet(addresses, index++, NewByteArray(address));
  }
  return addresses;
}

// Nil if the address has no name.
Value ResolverName(Value address, Value hosts_file, Value servers) {
  Lookup lookup(hosts_file, servers);
  lookup.FindName(ArrayUnits(address));
  return lookup.answers().empty() ? kNil : NewString(lookup.answers().front());
}

extern const Type kResolverType;
constinit const Type kResolverType{.name = "kiln.lang.Resolver"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static Object addresses(String, String, String)", ResolverAddresses),
    KILN_MEMBER("static String name(Object, String, String)", ResolverName),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kResolverType, kMembers)};

}  // namespace

KILN_MODULE(Resolver, kClasses);

}  // namespace kiln
