/* Every pair of ranks swaps a large message, and checks what arrives. */
#include <mpi.h>
#include <stdio.h>

enum { WORDS = 65536 };
static int sent[WORDS], received[WORDS];

int main(int argc, char **argv) {
  int rank, ranks, right = 0, all_right = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  for (int word = 0; word < WORDS; word++) sent[word] = rank * WORDS + word;
  for (int step = 1; step < ranks; step++) {
    int to = (rank + step) % ranks, from = (rank + ranks - step) % ranks, word = 0;
    MPI_Sendrecv(sent, WORDS, MPI_INT, to, 0, received, WORDS, MPI_INT, from, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
    while (word < WORDS && received[word] == from * WORDS + word) word++;
    right += word == WORDS;
  }
  MPI_Reduce(&right, &all_right, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
  if (rank == 0) printf("%d messages arrived whole\n", all_right);
  return MPI_Finalize();
}
