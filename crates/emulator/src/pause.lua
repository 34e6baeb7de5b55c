-- PCSX-Redux hears Ctrl-C only as a vertical blank begins. It would then enter the exception vector,
-- where GDB has no backtrace. So interrupts are held off for as long as the game is paused.
local cop0, STATUS, INTERRUPTS_ON = PCSX.getRegisters().CP0.r, 12, 1
local held = 0

-- These are global, since a listener ends when it is collected.
ClutchOnPause = PCSX.Events.createEventListener('ExecutionFlow::Pause', function(event)
    held = event.exception and 0 or bit.band(cop0[STATUS], INTERRUPTS_ON)
    cop0[STATUS] = cop0[STATUS] - held
end)
ClutchOnRun = PCSX.Events.createEventListener('ExecutionFlow::Run', function()
    cop0[STATUS] = cop0[STATUS] + bit.band(held, bit.bnot(cop0[STATUS]))
    held = 0
end)
