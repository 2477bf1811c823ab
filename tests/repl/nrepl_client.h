// A client of nREPL, and a fixture that connects one to a new server.
#pragma once

#include <gtest/gtest.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <map>
#include <string>

#include "tests/repl/repl_process.h"

namespace kiln::test {

using Message = std::map<std::string, std::string>;

inline std::string Bencode(const std::string& text) {
  return std::to_string(text.size()) + ":" + text;
}

class Client {
 public:
  explicit Client(int port) : in_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const sockaddr_in address{.sin_family = AF_INET,
                              .sin_port = htons(static_cast<uint16_t>(port)),
                              .sin_addr = {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(
        connect(in_.descriptor(), reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
  }

  void SendBytes(const std::string& bytes) { WriteAll(in_.descriptor(), bytes); }

  // `further` holds entries that are encoded already.
  void Send(const Message& request, const std::string& further = "") {
    std::string bytes = "d" + further;
    for (const auto& [key, value] : request) bytes += Bencode(key) + Bencode(value);
    SendBytes(bytes + "e");
  }

  // One response. A list or a dictionary in it is written as its items, with spaces between them.
  Message Receive() {
    EXPECT_EQ(in_.Take(1), "d");
    Message response;
    for (char kind = 0; (kind = in_.Take(1)[0]) != 'e';) {
      const std::string key = ReadValue(kind);
      response[key] = ReadValue(in_.Take(1)[0]);
    }
    return response;
  }

  // The responses up to one that is done, with the values of each key joined by '|'.
  Message Gather() {
    Message all;
    while (all["status"].find("done") == std::string::npos) {
      for (const auto& [key, value] : Receive()) all[key] += (all[key].empty() ? "" : "|") + value;
    }
    return all;
  }

  Message Ask(const Message& request, const std::string& further = "") {
    Send(request, further);
    return Gather();
  }

  std::string ToEnd() { return in_.ToEnd(); }

 private:
  std::string ReadValue(char kind) {
    if (kind == 'i') return std::to_string(std::stol(in_.Through("e")));
    if (kind != 'l' && kind != 'd') return in_.Take(std::stoul(kind + in_.Through(":")));
    std::string items;
    while ((kind = in_.Take(1)[0]) != 'e') items += (items.empty() ? "" : " ") + ReadValue(kind);
    return items;
  }

  Incoming in_;
};

class Nrepl : public testing::Test {
 protected:
  int AwaitPort() {
    const std::string line = server_.output().Through("\n");
    const std::string port = ReadFile(Workspace() / ".nrepl-port");
    EXPECT_EQ(line, "nREPL server started on port " + port +
                        " on host 127.0.0.1 - nrepl://127.0.0.1:" + port + "\n");
    return std::stoi(port);
  }

  Message Eval(const std::string& code, Message request = {}, const std::string& further = "") {
    request.insert({{"op", "eval"}, {"code", code}, {"session", session_}});
    return client_.Ask(request, further);
  }

  ReplProcess server_{ReplProcess::Wiring::kPipes, {"--nrepl"}};
  int port_ = AwaitPort();
  Client client_{port_};
  std::string session_ = client_.Ask({{"op", "clone"}})["new-session"];
};

}  // namespace kiln::test
