#pragma once

#include "src/reference/search.hpp"

namespace swarmfit::reference {

// Each takes over from the scored uniform start and iterates until the budget is spent.
void aquila(Search& search, Population agents);
void archimedes(Search& search, Population agents);
void arithmetic(Search& search, Population agents);
void bee_colony(Search& search, Population sources);
void grey_wolf(Search& search, Population wolves);
void hunger_games(Search& search, Population agents);
void levy_grey_wolf(Search& search, Population wolves);
void lshade(Search& search, Population members);
void particle_swarm(Search& search, Population particles);
void random_search(Search& search, Population agents);

}  // namespace swarmfit::reference
