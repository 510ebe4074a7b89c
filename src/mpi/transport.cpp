// MPI's default handler ends the job on any error, so no call here can return one.
#include "mpi/transport.h"

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <thread>
#include <vector>

namespace statesum::mpi {
namespace {

// MPI counts in an int. Messages between two ranks keep their order.
constexpr size_t kLongestMessage = size_t{1} << 30;

// A rank that waits for longer than this stops spinning, and leaves its core to the others.
constexpr auto kSpinning = std::chrono::microseconds(200);
constexpr auto kNap = std::chrono::microseconds(50);

// Only the main thread calls MPI.
void join(int& rank, int& size) {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  if (provided < MPI_THREAD_FUNNELED) {
    std::fputs("error: this MPI does not allow a rank to have threads\n", stderr);
    MPI_Abort(MPI_COMM_WORLD, 2);
  }

  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
}

void wait_for(std::vector<MPI_Request>& requests) {
  const auto start = std::chrono::steady_clock::now();
  for (int is_done = 0; is_done == 0;) {
    if (std::chrono::steady_clock::now() - start > kSpinning) std::this_thread::sleep_for(kNap);
    MPI_Testall(static_cast<int>(requests.size()), requests.data(), &is_done, MPI_STATUSES_IGNORE);
  }
}

void trade(int to, const char* sent, size_t sent_size, int from, char* received, size_t received_size) {
  const auto length = [](size_t left) { return static_cast<int>(std::min(left, kLongestMessage)); };

  std::vector<MPI_Request> requests;
  for (size_t done = 0; done < received_size; done += kLongestMessage)
    MPI_Irecv(received + done, length(received_size - done), MPI_BYTE, from, 0, MPI_COMM_WORLD,
              &requests.emplace_back());
  for (size_t done = 0; done < sent_size; done += kLongestMessage)
    MPI_Isend(sent + done, length(sent_size - done), MPI_BYTE, to, 0, MPI_COMM_WORLD,
              &requests.emplace_back());
  wait_for(requests);
}

}  // namespace

extern "C" [[gnu::visibility("default")]] const Transport statesum_transport_1 = {
    join, trade, [] { MPI_Finalize(); }, [](int status) { MPI_Abort(MPI_COMM_WORLD, status); }};

}  // namespace statesum::mpi
