#pragma once

#include "kernels/core/matrix.hpp"
#include "kernels/cpu/product_loops.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

SWARMFIT_FN int share_edge(int count, int rank, int size) {
  return size == 1 ? count * rank : static_cast<int>(offset(count, rank) / size);
}

template <class Body>
SWARMFIT_FN void for_items(Share share, int count, Body body) {
  const int end = share_edge(count, share.rank + 1, share.size);
  for (int i = share_edge(count, share.rank, share.size); i < end; ++i) body(i);
}

/// `body(row, column)` for each single value.
template <class Body>
SWARMFIT_FN void for_values(Share share, int rows, int columns, Body body) {
  for_items(share, rows, [&](int row) {
    for (int column = 0; column < columns; ++column) body(row, column);
  });
}

/// `body(cell)` for each pack. The draws are those of a table `columns` wide, from its row `first_drawn` on.
template <class Body>
SWARMFIT_FN void for_cells(Share share, int rows, int columns, const RandomStream& stream, int first_drawn,
                           Body body) {
  CellDraws draws(stream, draws_end(columns, first_drawn + rows));
  for_items(share, rows, [&](int row) {
    for (int column = 0; column < columns; column += kLanes)
      body(Cell{row, column, draw_position(columns, first_drawn + row, column), draws});
  });
}

}  // namespace swarmfit::SWARMFIT_BACKEND
