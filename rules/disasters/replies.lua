-- A mod patches what a card does to one of these disasters as the card's `against`, so each entry's `cards` go there.
-- This file loads after the table.
for _, name in ipairs(defined "disaster") do
  patch.disaster(name)(function(disaster)
    for card, effect in pairs(disaster.cards or {}) do
      if defined("card", card) then patch.card(card) { against = { [name] = effect } } end
    end
    return { cards = unset }
  end)
end
