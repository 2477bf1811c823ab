// What this machine is on the network: its name and its interfaces. Also addresses as text.
#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netpacket/packet.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <charconv>
#include <climits>
#include <cstring>
#include <memory>
#include <string>

#include "runtime/core/collections/operations.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/member.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/streams/stream.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/net/sockets/descriptor.h"

namespace kiln {
namespace {

Value BytesOf(const void* bytes, size_t size) { return NewByteArray({bytes, size, false}); }

Value AddressBytes(const sockaddr* address) {
  switch (address == nullptr ? AF_UNSPEC : address->sa_family) {
    case AF_INET:
      return BytesOf(&reinterpret_cast<const sockaddr_in*>(address)->sin_addr, sizeof(in_addr));
    case AF_INET6:
      return BytesOf(&reinterpret_cast<const sockaddr_in6*>(address)->sin6_addr, sizeof(in6_addr));
    case AF_PACKET: {
      const auto* link = reinterpret_cast<const sockaddr_ll*>(address);
      return link->sll_halen == IFHWADDRLEN ? BytesOf(link->sll_addr, IFHWADDRLEN) : kNil;
    }
    default: return kNil;
  }
}

}  // namespace

Value InterfacesHostName() {
  TouchOutsideWorld("the name of this machine");
  char name[HOST_NAME_MAX + 1] = {};
  return NewString(gethostname(name, HOST_NAME_MAX) == 0 ? name : "localhost");
}

// A vector of [name index flags address mask broadcast], or a negated errno. The last three are
// each a byte[] or nil, and an address of 6 bytes is that of the hardware.
Value InterfacesAddresses() {
  TouchOutsideWorld("the network");
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return BoxLong(-errno);
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);
  GcVector<Value> rows;
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    const bool broadcasts = (entry->ifa_flags & IFF_BROADCAST) != 0;
    rows.push_back(NewVector({{NewString(entry->ifa_name), BoxLong(if_nametoindex(entry->ifa_name)),
                               BoxLong(entry->ifa_flags), AddressBytes(entry->ifa_addr),
                               AddressBytes(entry->ifa_netmask),
                               broadcasts ? AddressBytes(entry->ifa_broadaddr) : kNil}}));
  }
  return NewVector({rows.data(), rows.size()});
}

// Any socket serves to ask.
int64_t InterfacesMtu(Value socket, Value name) {
  ifreq request{};
  ToUtf8(CheckReceiver(name, kStringType)).copy(request.ifr_name, IFNAMSIZ - 1);
  return CallOn(socket, [&](int number) {
    return ioctl(number, SIOCGIFMTU, &request) < 0 ? -1 : request.ifr_mtu;
  });
}

// The `size` bytes, 4 or 16, of an address in its strict form. Otherwise nil.
Value InterfacesParseAddress(Value literal, int64_t size) {
  const TextView units = ViewOf(CheckReceiver(literal, kStringType));
  char text[INET6_ADDRSTRLEN] = {};
  if (units.is_wide() || units.size() >= sizeof text) return kNil;
  units.CopyTo(text, false);
  const bool is_ipv4 = size == sizeof(in_addr);
  in6_addr address{};
  if (std::strlen(text) != units.size()) return kNil;
  if (inet_pton(is_ipv4 ? AF_INET : AF_INET6, text, &address) != 1) return kNil;
  return BytesOf(&address, is_ipv4 ? sizeof(in_addr) : sizeof address);
}

// As the JVM writes it, which unlike inet_ntop leaves out no zeros.
Value InterfacesFormatAddress(Value address) {
  const TextView octets = ArrayUnits(address);
  char text[INET6_ADDRSTRLEN];
  char* end = text;
  if (octets.size() == sizeof(in6_addr)) {
    for (size_t i = 0; i < sizeof(in6_addr); i += 2) {
      end = std::to_chars(end, end + 4, uint16_t(octets[i] << 8 | octets[i + 1]), 16).ptr;
      *end++ = ':';
    }
  } else {
    for (const uint8_t octet : ArrayUnits(address, 0, sizeof(in_addr)).latin1()) {
      end = std::to_chars(end, end + 3, octet).ptr;
      *end++ = '.';
    }
  }
  return CopyToString(std::string_view(text, end - 1));
}

extern const Type kInterfacesType;
constinit const Type kInterfacesType{.name = "kiln.lang.Interfaces"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static String hostName()", InterfacesHostName),
    KILN_MEMBER("static Object addresses()", InterfacesAddresses),
    KILN_MEMBER("static long mtu(Object, String)", InterfacesMtu),
    KILN_MEMBER("static Object parseAddress(String, long)", InterfacesParseAddress, kInert),
    KILN_MEMBER("static String formatAddress(Object)", InterfacesFormatAddress, kInert),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kInterfacesType, kMembers)};

}  // namespace

KILN_MODULE(NetworkInterfaces, kClasses);

}  // namespace kiln
