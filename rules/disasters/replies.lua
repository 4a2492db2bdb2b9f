-- A mod patches what a card does to one of these disasters as the card's `against`, so each entry's `cards` go there.
-- This file loads after the table.
local against = {}
for _, name in ipairs(defined "disaster") do
  patch.disaster(name)(function(disaster)
    for card, effect in pairs(disaster.cards or {}) do
      against[card] = against[card] or {}
      against[card][name] = effect
    end
    return { cards = unset }
  end)
end
for card, effects in pairs(against) do
  if defined("card", card) then patch.card(card) { against = effects } end
end
